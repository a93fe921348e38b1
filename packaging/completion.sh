# shellcheck shell=bash
# Bash completion for kiln. The options come from the executable's own tables.

# Each option up to its value, and each switch both on and off. Those that Kiln merely tolerates are left out.
_kiln_options() {
  # shellcheck disable=SC2016  # the backquotes are Markdown's
  "$1" --help-markdown | sed '/^## Accepted/,$d' | grep -Eo '^\| (`[^`]*`(, )?)+' | grep -o '`-[^ <[`]*' |
    sed -e 's/^`//' -e '/^-XX:+/{p;s/+/-/}'
}

_kiln() {
  # Bash splits words at colons, and replaces only the last piece, which is $2.
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } candidates
  if [[ $word == -* ]]; then
    mapfile -t candidates < <(_kiln_options "$1")
  else
    mapfile -t candidates < <(compgen -f -X '!*.class' | sed -n '/^[^$]*$/s/\.class$//p'; compgen -f -X '*.class' -- "$word")
    compopt -o filenames 2>/dev/null
  fi
  COMPREPLY=()
  local candidate
  for candidate in "${candidates[@]}"; do
    [[ $candidate == "$word"* ]] && COMPREPLY+=("${candidate:${#word}-${#2}}")
  done
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
}

complete -o default -F _kiln kiln
