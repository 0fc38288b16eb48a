import { defaultGrpcRetryOptions, makeGrpcRetryInterceptor } from "@temporalio/client";

type Interceptor = ReturnType<typeof makeGrpcRetryInterceptor>;
type Call = ReturnType<Parameters<Interceptor>[1]>;

const retry = makeGrpcRetryInterceptor(defaultGrpcRetryOptions());
const nothing = () => {};
const DROPPED: Call = {
  start: nothing,
  sendMessage: nothing,
  sendMessageWithContext: nothing,
  startRead: nothing,
  halfClose: nothing,
  cancelWithStatus: nothing,
  getPeer: () => "",
  getAuthContext: () => null,
};

/**
 * The SDK's own retries, except that one is dropped if the connection has been closed meanwhile. It would throw from a
 * timer, where nothing can catch it.
 */
export const retryWhileOpen: Interceptor = (options, nextCall) => {
  let tries = 0;
  return retry(options, (next) => {
    tries += 1;
    try {
      return nextCall(next);
    } catch (error) {
      if (tries === 1) throw error;
      return DROPPED;
    }
  });
};
