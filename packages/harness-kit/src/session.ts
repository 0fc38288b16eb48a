import type { Session } from "@twokey/core/internal";

type Origin = NonNullable<Session["origin"]>;

const NAMES_A_SESSION = /SESSION|THREAD|CONVERSATION/i;

/** Resumed elsewhere, most agents go back to the first folder and edit that. */
export function continuable(session: Session | undefined, here: Origin): Session | undefined {
  const { harness, cwd } = session?.origin ?? here;
  return harness === here.harness && cwd === here.cwd ? own(session) : undefined;
}

export function stamped(session: Session | undefined, origin: Origin): Session | undefined {
  return session && own({ ...session, origin });
}

/** An agent that started twokey exports its session's id. To continue that would write into the user's conversation. */
function own(session: Session | undefined): Session | undefined {
  const isOuter = Object.entries(process.env).some(
    ([name, value]) => NAMES_A_SESSION.test(name) && value === session?.id,
  );
  return isOuter ? undefined : session;
}
