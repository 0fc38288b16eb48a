import { type Offer, type Place, spellings, valueFlags } from "./grammar.ts";

/** It keeps to what bash 3.2 has, which is the one on macOS. That cannot parse a `case` inside `<( )`. */
export function bashScript(places: readonly Place[]): string {
  const values = valueFlags(places);
  return `# twokey's completion for bash. In ~/.bashrc: eval "$(twokey completion bash)"
_twokey() {
  local current=\${COMP_WORDS[COMP_CWORD]} place= awaited= arguments=0 offer= word index
  for ((index = 1; index < COMP_CWORD; index++)); do
    word=\${COMP_WORDS[index]}
    # Bash splits a word at = and :.
    if [[ $word == [=:] ]]; then awaited=\${COMP_WORDS[index - 1]}; continue; fi
    if [[ -n $awaited ]]; then awaited=; continue; fi
    case $word in
      ${values.map(([typed]) => typed).join("|")}) awaited=$word; continue ;;
      -*) continue ;;
    esac
    case $arguments:\${place:+$place }$word in
      ${places.flatMap(({ name }) => (name ? `'0:${name}'` : [])).join("|")}) place=\${place:+$place }$word ;;
      *) arguments=$((arguments + 1)) ;;
    esac
  done
  if [[ -n $awaited ]]; then
    [[ $current == = ]] && current=
    case $awaited in
${arms(values.map(([typed, value]) => [typed, wordsOf(value)]))}
    esac
  elif [[ $current == -* ]]; then
    case $place in
${arms(places.map(({ name, flags }) => [name, flags.flatMap(spellings)]))}
    esac
  elif ((arguments == 0)); then
    case $place in
${arms(places.map(({ name, subcommands, argument }) => [name, [...subcommands.map((word) => word.name), ...wordsOf(argument)]]))}
    esac
  fi
  COMPREPLY=()
  [[ $offer == :* ]] && compopt -o filenames 2>/dev/null
  local how=(-W "$offer")
  [[ $offer == :files ]] && how=(-f)
  [[ $offer == :folders ]] && how=(-d)
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "\${how[@]}" -- "$current")
}
complete -F _twokey twokey
`;
}

function wordsOf(offer: Offer): readonly string[] {
  return typeof offer === "string" ? [`:${offer}`] : offer;
}

function arms(offers: readonly [string, readonly string[]][]): string {
  return offers
    .filter(([, words]) => words.length > 0)
    .map(([pattern, words]) => `      '${pattern}') offer='${words.join(" ")}' ;;`)
    .join("\n");
}
