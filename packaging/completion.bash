# shellcheck shell=bash
# Bash completion for euler. Commands, options, problems and pitfalls come from the program itself.

# The first column of the table that `euler ARGUMENT...` prints, below its heading.
_euler_first_column() { "$@" 2>/dev/null | awk 'NR > 1 && NF == 0 { exit } NR > 1 { print $1 }'; }

# Offers what compgen finds with these arguments, quoted and with a slash after each folder.
_euler_paths() {
  compopt -o filenames
  mapfile -t COMPREPLY < <(compgen "$@")
}

_euler() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} words=""
  COMPREPLY=()
  case $previous in
    --device) words="auto cpu gpu" ;;
    --algorithm | --verify | --format | --shape | --over)
      words=$("$program" "$command" --help 2>/dev/null | sed -n "s/^ *$previous [^{]*{\([a-z_,]*\)}.*/\1/p" | tr , ' ')
      ;;
    --checkpoint) _euler_paths -f -- "$word" ;;
    --limit | --from | --set | --arg | --expect | --function | --offset | --values | --without-pass | --threads | --seed | --timeout | --seconds) ;;
    *)
      if ((COMP_CWORD == 1)); then
        words="$("$program" --help 2>/dev/null | awk '/^  [a-z-]+  / { print $1 }') --help --version"
      elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
      else
        case $command:$COMP_CWORD in
          run:2 | float-edge:2) words="all $(_euler_first_column "$program" list)" ;;
          compute:2) words="primepi prime primesum totientsum mertens" ;;
          explain:2 | table:2 | bench:*) words=$(_euler_first_column "$program" list) ;;
          pitfall:2) words="all $(_euler_first_column "$program" pitfall)" ;;
          check:*)
            if [[ $COMP_CWORD == 2 && $word == [0-9]* ]]; then
              words=$(_euler_first_column "$program" list)
            else
              _euler_paths -o plusdirs -f -X '!*.@(c|cc|cpp|cu)' -- "$word"
            fi
            ;;
          show:2) _euler_paths -f -- "$word" ;;
          new:2) _euler_paths -d -- "$word" ;;
        esac
      fi
      ;;
  esac
  [[ -z $words ]] || mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -F _euler euler
