// Words that `sh` handles itself, whether it is dash or bash.
const SHELL_WORDS = new Set(
  `. : alias bg break builtin case cd command continue coproc declare echo eval exec exit export false fc fg for
   function getopts hash if jobs kill let local printf pushd pwd read readonly return select set shift shopt source
   test time times trap true type typeset ulimit umask unalias unset until wait while`.split(/\s+/),
);

// A word with nothing for the shell to expand, which does not begin a function definition or a redirection.
const PLAIN_FIRST_WORD = /^\s*(?!\d+[<>])([\p{L}\p{N}_./+@:-]+)(?=$|[\s;|&<>])(?!\s*\()/u;

/** The program that a shell command starts with. Undefined when only a shell could tell. */
export function programOf(command: string): string | undefined {
  const word = PLAIN_FIRST_WORD.exec(command)?.[1];
  return word === undefined || SHELL_WORDS.has(word) ? undefined : word;
}
