// The vocabulary of the delegation grammar, as sources of regular expressions. A space stands for any run of spaces.

export const anyOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;

export const NUMBER_WORDS: readonly string[] = `one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);

/** Work on something that exists. What follows "with" is then the means, and not a part of the thing. */
export const MEND = anyOf(`fix, repair, solve, resolve, debug, tidy, clean up, finish, deflake, upgrade`);

/** Work that makes or changes something, which might itself have subagents. */
export const BUILD = anyOf(`add, implement, build, write, create, rewrite, port, migrate, convert, update, improve,
  remove, delete, rename, translate, refactor, simplify, speed up, optimi[sz]e`);

/** Other verbs with which a goal opens. */
export const OTHER_WORK = anyOf("make, get, document, find, investigate, reduce, change, move, split, extract, bump");

/** After one of these, the rest of a sentence says what the product or its users do. */
export const DESCRIBES = anyOf(`when, whenever, while, if, unless, until, once, after, before, where, how, why, whether,
  that, which, who, so, because, should, must, shall, can, cannot, could, will, would, may, not, never, no, don['’]?t,
  \\w+n['’]t, avoid, stop, without, instead, rather, replace, allows?, lets?, enables?, supports?, able, ability, teach,
  tell, says?, prints?, reads, example, e\\.g, i\\.e, such as, like, either, default, reproduce, repro`);

/** What goes wrong: in "fix the hang with 4 subagents", the subagents may be when it hangs. */
export const SYMPTOM =
  anyOf(`crash\\w*, hang\\w*, deadlock\\w*, race, races, leak\\w*, bugs?, errors?, failures?, fail\\w*,
  issues?, problems?, timeouts?, panics?, regressions?, slow\\w*, breaks?, broken, freez\\w+, works?, working, runs?,
  running, start\\w*, launch\\w*, spawn\\w*, seen, happens?, occurs?, behaviou?r, performance, usage, output, conditions?, caused,
  compatibility, layout, display, \\w+(?:ing|tion)$`);

/** What a goal speaks of when the product has agents or attempts of its own. */
export const TOPIC = anyOf(`\\w*agents?, workers?, attempts?, candidates?, retry, retries, pools?, queues?, schedul\\w+,
  orchestrat\\w+, dispatch\\w*, runners?, swarms?, fan-?out, parallel\\w*, concurren\\w+, delegat\\w+, modes?, pipelines?,
  sessions?, jobs?, threads?`);

/** After "With 3 subagents," these show that the next word was a noun: "build times double", "make fails". */
export const REPORTS = anyOf("is, are, was, fails, hangs, crashes, breaks, takes, times, stops");

/** A line that ends with one of these goes on in the next. */
export const UNFINISHED = anyOf(`to, a, an, the, of, for, by, in, on, from, and, or, is, are, we, you, they, users?,
  always, also, only, then, says?, reads, prints?, shows?`);

/** What a product may itself try several times at once. */
export const ATTEMPTED = anyOf(`attempts?, tr(?:y|ies), retr(?:y|ies), parallel\\w*, concurren\\w+, (?:re)?connect\\w*,
  (?:down|up)load\\w*, fetch\\w*, resolvers?, solvers?, schedul\\w+, runners?, \\w*agents?, workers?, candidates?`);
