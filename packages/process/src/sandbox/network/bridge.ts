// The sandbox has a network of its own, with no way out but the proxy's socket. This program runs in there, gives that
// socket a port, and then starts the command. It enforces nothing: a command that ignores it reaches no host at all.
// It is text because the CLI ships as one bundle.
const BRIDGE = `
const net = require("node:net");
const path = require("node:path");
const [place, ports, command, ...args] = process.argv.slice(1);
const socket = "/proc/self/fd/" + require("node:fs").openSync(path.dirname(place), "r") + "/" + path.basename(place);
const listen = (port, host, serve) => new Promise((done) => {
  const server = net.createServer({ allowHalfOpen: true }, (client) => {
    const proxy = net.connect({ path: socket, allowHalfOpen: true });
    client.on("error", () => proxy.destroy());
    proxy.on("error", () => client.destroy());
    serve(client, proxy);
  });
  server.on("error", done).listen(port, host, () => done(server.address().port));
});
const join = (client, proxy) => client.pipe(proxy).pipe(client);
const tunnelTo = (port) => (client, proxy) => {
  proxy.write("CONNECT localhost:" + port + " HTTP/1.1\\r\\n\\r\\n");
  proxy.once("data", (answer) => {
    if (!String(answer).startsWith("HTTP/1.1 200")) return client.destroy();
    client.write(answer.subarray(answer.indexOf("\\r\\n\\r\\n") + 4));
    join(client, proxy);
  });
};
const local = JSON.parse(ports).flatMap((port) => ["127.0.0.1", "::1"].map((host) => listen(port, host, tunnelTo(port))));
Promise.all(local).then(() => listen(0, "127.0.0.1", join)).then((port) => {
  const { TWOKEY_NODE_OPTIONS: NODE_OPTIONS, ...env } = process.env;
  const url = "http://127.0.0.1:" + port;
  const proxies = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: "localhost,127.0.0.1,::1" };
  for (const [name, value] of Object.entries(proxies)) env[name] = env[name.toUpperCase()] = value;
  require("node:child_process")
    .spawn(command, args, { stdio: "inherit", env: { ...env, NODE_OPTIONS, NODE_USE_ENV_PROXY: "1" } })
    .on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal]));
});
`;

type Environment = Readonly<Record<string, string | undefined>>;

/** A command behind the bridge. Each of `ports` on its loopback leads to the same port of the machine's. */
export function bridged(
  { argv, env }: { argv: readonly string[]; env: Environment },
  socketPath: string,
  ports: readonly number[],
): { argv: string[]; env: Environment } {
  return {
    argv: [process.execPath, "--input-type=commonjs", "-e", BRIDGE, "--", socketPath, JSON.stringify(ports), ...argv],
    // They are meant for the command, and may load the project's code.
    env: { ...env, NODE_OPTIONS: undefined, TWOKEY_NODE_OPTIONS: env.NODE_OPTIONS },
  };
}
