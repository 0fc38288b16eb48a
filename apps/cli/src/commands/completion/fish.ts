import { type Flag, type Offer, type Place, valueFlags } from "./grammar.ts";

export function fishScript(places: readonly Place[]): string {
  return `# twokey's completion for fish. Save it as ~/.config/fish/completions/twokey.fish
# Whether the command so far is the given one. With "first", also that no argument follows it yet.
function __twokey_at --argument-names wanted first
    set -l place
    set -l awaited
    set -l arguments
    for word in (commandline -opc)[2..-1]
        if set -q awaited[1]
            set awaited
        else if contains -- $word ${valueFlags(places)
          .map(([typed]) => typed)
          .join(" ")}
            set awaited $word
        else if string match -q -- '-*' $word
            continue
        else if not set -q arguments[1]; and contains -- (string join ' ' -- $place $word) ${places.flatMap(({ name }) => (name ? quoted(name) : [])).join(" ")}
            set -a place $word
        else
            set -a arguments $word
        end
    end
    test "$place" = "$wanted"; or return
    test -z "$first"; or not set -q arguments[1]
end
complete -c twokey -f
${places.flatMap(rulesOf).join("\n")}
`;
}

function rulesOf({ name, subcommands, flags, argument }: Place): string[] {
  const at = (first = "") => `complete -c twokey -n "__twokey_at ${quoted(name)}${first}"`;
  return [
    ...subcommands.map((word) => `${at(" first")} -a ${word.name} -d ${quoted(word.help)}`),
    ...(argument.length > 0 ? [`${at(" first")} ${offering(argument)}`] : []),
    ...flags.map((flag) => `${at()} ${flagRule(flag)}`),
  ];
}

function flagRule({ name, short, help, value }: Flag): string {
  const parts = [`-l ${name}`, short && `-s ${short}`, value && `-r ${offering(value)}`, `-d ${quoted(help)}`];
  return parts.filter(Boolean).join(" ");
}

function offering(offer: Offer): string {
  if (offer === "files") return "-F";
  return `-f -a ${quoted(offer === "folders" ? "(__fish_complete_directories)" : offer.join(" "))}`;
}

function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}
