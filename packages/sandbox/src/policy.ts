import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Project, SandboxSettings } from "@twokey/core/internal";
import type { TurnRequest } from "@twokey/harness-kit";
import type { Agent } from "@twokey/harness-kit/internal";
import type { Network, PathRule, Sandbox } from "@twokey/process";
import { type GitPlaces, gitPlaces, removePath } from "@twokey/workspace/internal";
import { agentsHidden, ownHomeOf } from "./agent-homes.ts";
import type { CommandPlace } from "./command-place.ts";
import { copiedCredentialRules, credentialRules, isItself, withoutSigning } from "./credentials.ts";
import { type Layers, nameOf, overlaid, scratchRules } from "./scratch.ts";

export interface Grounds {
  project: Project;
  /** twokey's state folder. */
  state: string;
  /** The folder of one run or check, inside that. */
  folder: string;
}

/** What agents and a playbook's tasks are sent to, in a run's folder. */
const FOR_AGENTS = ["output", "templates", "bin"];

/** What each role may reach. Rules come in the order of a base that hides, and then what the role is given. */
export class SandboxPolicy {
  readonly #settings: SandboxSettings;
  readonly #grounds: Grounds;
  #git?: Promise<GitPlaces>;

  constructor(settings: SandboxSettings, grounds: Grounds) {
    this.#settings = settings;
    this.#grounds = grounds;
  }

  /** For one call to an agent, or with no agent for a playbook's script. */
  async forTurn(
    { cwd, access, writable = [] }: Pick<TurnRequest, "cwd" | "access" | "writable">,
    agent?: Agent,
  ): Promise<Sandbox> {
    const { net = "allow", read = [], write = [] } = this.#settings;
    const { project, folder } = this.#grounds;
    const root = path.resolve(cwd, path.relative(project.folder, "."));
    const isWriting = access === "write";
    const layers = isWriting ? this.#layers(`turns ${root}`, true) : undefined;
    const own = agent ? ownHomeOf(agent) : { state: [], settings: [] };
    for (const place of own.state) if (!fs.existsSync(place)) fs.mkdirSync(place, { recursive: true, mode: 0o700 });
    const given = [
      ...all("read", [...FOR_AGENTS.map((name) => path.join(folder, name)), ...read]),
      ...all("write", own.state),
      ...all("read", own.settings),
      ...all("write", write),
      ...(isWriting ? [...(await this.#tree(root, layers)), ...all("write", writable)] : all("read", [root])),
    ];
    return { ...(await this.#sandbox(isWriting ? net : "allow", layers, given, own.logins)), env: withoutSigning() };
  }

  /** For a command of the contract. Only setup and the build leave anything in the dependencies and caches. */
  async forCommand({ step, root, room, writable = [], readable = [] }: CommandPlace): Promise<Sandbox> {
    const { net = step === "setup" ? "allow" : "none", read = [] } = this.#settings;
    const keeps = step !== "check";
    const shown = step === "setup" ? read : [];
    const layers = room ? { folder: room.layers, keeps } : this.#layers(`commands ${root}`, keeps);
    const fleeting = (place: string): PathRule => ({ path: place, access: "write", overlay: keeps ? undefined : {} });
    if (room) fs.mkdirSync(room.caches, { recursive: true });
    return this.#sandbox(net, layers, [
      // An install into the home folder must fail, since no check would find it.
      ...all("read", step === "setup" && room ? [os.homedir()] : []),
      ...all("read", [...shown, ...readable]),
      ...(await this.#tree(root)),
      ...all("write", writable),
      ...(room
        ? [...all("write", [room.caches]), fleeting(room.home), ...copiedCredentialRules(room.home, shown)]
        : []),
      // What a link leads to is not the room's to give.
      ...(room && !keeps ? room.dependencies.filter(isItself).map(fleeting) : []),
    ]);
  }

  /** Removes what was kept from step to step. */
  release(): Promise<void> {
    return removePath(path.join(this.#grounds.folder, "layers"));
  }

  #sandbox(
    network: Network,
    layers: Layers | undefined,
    given: readonly PathRule[],
    ownLogins?: readonly string[],
  ): Promise<Sandbox> {
    const { kind, image, hide = [] } = this.#settings;
    const { project, state, folder } = this.#grounds;
    return this.#repository().then((git) => {
      // A container has a home folder and programs of its own.
      const scratch = kind === "container" ? [] : scratchRules(layers);
      const paths = [
        ...scratch,
        ...credentialRules(),
        ...agentsHidden(ownLogins),
        ...all("hide", [state, folder]),
        // Checkouts and rooms borrow the repository's objects.
        ...all("read", [project.root, ...(git ? [git.directory] : [])]),
        ...given,
        ...all("hide", hide),
      ];
      return { kind, image, network, paths };
    });
  }

  /** A tree to write in. Nothing that steers the user's git can change, though git itself works on an overlay. */
  async #tree(root: string, layers?: Layers): Promise<PathRule[]> {
    // The links beside a checkout lead to what lies beside the project.
    const beside = root === this.#grounds.project.root ? [] : [path.dirname(root)];
    const tree = [...all("read", beside), ...all("write", [root])];
    const git = await this.#repository();
    if (!git) return tree;
    if (root !== this.#grounds.project.root) {
      const own = path.join(root, ".git");
      return isItself(own)
        ? [...tree, overlaid(own, layers && { ...layers, folder: this.#ofLoan(layers, own) })]
        : tree;
    }
    const steering = git.steering.filter((place) => place.startsWith(`${root}/`) && isItself(place));
    // A folder that is a mount point cannot be moved aside to make way for a copy.
    const pinned = steering.flatMap((place) => foldersBetween(root, place));
    return [...tree, ...all("write", pinned), ...all("read", steering), overlaid(git.directory, layers)];
  }

  /** A checkout gets a new `.git` each time that it is set out, on which an earlier one's layer would be nonsense. */
  #ofLoan({ folder }: Layers, git: string): string {
    const { ino, birthtimeMs, mtimeMs } = fs.statSync(git);
    return path.join(folder, nameOf(`${ino} ${birthtimeMs} ${mtimeMs}`));
  }

  async #repository(): Promise<GitPlaces | undefined> {
    const { root, isRepository } = this.#grounds.project;
    if (isRepository) this.#git ??= gitPlaces(root);
    return this.#git;
  }

  #layers(user: string, keeps: boolean): Layers {
    return { folder: path.join(this.#grounds.folder, "layers", nameOf(user)), keeps };
  }
}

function all(access: PathRule["access"], places: readonly string[]): PathRule[] {
  return places.map((place) => ({ path: place, access }));
}

function foldersBetween(root: string, place: string): string[] {
  const parent = path.dirname(place);
  return parent === root ? [] : [parent, ...foldersBetween(root, parent)];
}
