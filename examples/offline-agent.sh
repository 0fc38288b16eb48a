#!/bin/sh
# Stands in for a model in the examples. twokey gives it the prompt on stdin, and takes stdout as its reply.
cat > /dev/null

case "$TWOKEY_ROLE:$TWOKEY_TASK" in
  worker:survey)
    for name in $(sed -n 's/^export function \([a-z]*\).*/\1/p' playbooks/agent-driven/src/math.mjs); do
      twokey spawn add "$name" function-page --var "name=$name"
    done
    ;;
  worker:survey/*)
    printf '# %s\n\nTakes two numbers, and returns one.\n' "$TWOKEY_VAR_NAME" > "playbooks/agent-driven/docs/$TWOKEY_VAR_NAME.md"
    ;;
  worker:A1)
    printf '%s\n' 'export const slug = (title) => title.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "";' > src/slug.mjs
    ;;
  worker:A2)
    printf '%s\n' 'export const excerpt = (text, words) => text.split(/\s+/).slice(0, words).join(" ");' > src/excerpt.mjs
    ;;
  worker:A9)
    printf '# API\n\n- `slug(title)` joins the words of a title with dashes.\n- `excerpt(text, words)` keeps the first words.\n' > docs/api.md
    ;;
  worker:*) echo "BLOCKED: the offline agent has no answer for $TWOKEY_TASK" ;;
  *) echo '{ "verdict": "accept", "findings": [] }' ;;
esac
