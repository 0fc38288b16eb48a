import { shellWord } from "@twokey/core/internal";
import { type Offer, type Place, spellings, valueFlags, type Word } from "./grammar.ts";

/** It works both from a file on `fpath` and through `eval`. */
export function zshScript(places: readonly Place[]): string {
  const values = valueFlags(places);
  const flagsOf = ({ flags }: Place) => flags.flatMap((flag) => spellings(flag).map((name) => ({ ...flag, name })));
  return `#compdef twokey
# twokey's completion for zsh. In ~/.zshrc, after compinit: eval "$(twokey completion zsh)"
_twokey() {
  local place= awaited= word
  local -i arguments=0
  local -a offer
  for word in "\${(@)words[2,CURRENT-1]}"; do
    if [[ -n $awaited ]]; then awaited=; continue; fi
    case $word in
      (${values.map(([typed]) => typed).join("|")}) awaited=$word; continue ;;
      (-*) continue ;;
    esac
    case "\${arguments}:\${place:+$place }$word" in
      (${places.flatMap(({ name }) => (name ? `'0:${name}'` : [])).join("|")}) place=\${place:+$place }$word ;;
      (*) arguments+=1 ;;
    esac
  done
  if [[ -z $awaited && $PREFIX == --*=* ]]; then
    awaited=\${PREFIX%%=*}
    compset -P 1 '*='
  fi
  if [[ -n $awaited ]]; then
    case $awaited in
${arms(values.map(([typed, value]) => [typed, adding(value)]))}
    esac
  elif [[ $PREFIX == -* ]]; then
    case $place in
${arms(places.map((place) => [place.name, describing("flag", flagsOf(place))]))}
    esac
  elif ((arguments == 0)); then
    case $place in
${arms(places.map(({ name, subcommands, argument }) => [name, describing("command", subcommands) ?? adding(argument)]))}
    esac
  fi
}
if [[ $funcstack[1] == _twokey ]]; then _twokey "$@"; else compdef _twokey twokey; fi
`;
}

function adding(offer: Offer): string | undefined {
  if (typeof offer === "string") return offer === "files" ? "_files" : "_files -/";
  return offer.length > 0 ? `compadd -- ${offer.join(" ")}` : undefined;
}

function describing(kind: string, words: readonly Word[]): string | undefined {
  if (words.length === 0) return undefined;
  return `offer=(${words.map(({ name, help }) => shellWord(`${name}:${help}`)).join(" ")}); _describe ${kind} offer`;
}

function arms(actions: readonly [string, string | undefined][]): string {
  return actions.flatMap(([pattern, action]) => (action ? `      ('${pattern}') ${action} ;;` : [])).join("\n");
}
