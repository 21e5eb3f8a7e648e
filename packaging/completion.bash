# shellcheck shell=bash
# Bash completion for euler. Problems and pitfalls come from the program itself.

# The first column of the table that `euler ARGUMENT...` prints, below its heading.
_euler_first_column() { "$@" 2>/dev/null | awk 'NR > 1 && NF == 0 { exit } NR > 1 { print $1 }'; }

_euler() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} words=""
  COMPREPLY=()
  case $previous in
    --device) words="auto cpu gpu" ;;
    --algorithm) words="tuned plain" ;;
    --verify) words="auto full sampled off" ;;
    --format) words="bfile csv" ;;
    --checkpoint) mapfile -t COMPREPLY < <(compgen -f -- "$word") ;;
    --limit | --from | --threads | --seed | --timeout | --seconds) ;;
    *)
      if ((COMP_CWORD == 1)); then
        words="list explain run table doctor pitfall check new bench --help --version"
      elif [[ $word == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
      else
        case $command:$COMP_CWORD in
          run:2) words="all $(_euler_first_column "$program" list)" ;;
          explain:2 | table:2 | check:2 | bench:*) words=$(_euler_first_column "$program" list) ;;
          pitfall:2) words="all $(_euler_first_column "$program" pitfall)" ;;
          check:*) mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.cu' -- "$word") ;;
          new:2) mapfile -t COMPREPLY < <(compgen -d -- "$word") ;;
        esac
      fi
      ;;
  esac
  [[ -z $words ]] || mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o filenames -F _euler euler
