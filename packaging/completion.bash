# Bash completion for warpscope. The words come from the program's own --help and --list.

# _warpscope_listed PROGRAM KIND WORKLOAD...: the methods, rivals, views, patterns or paths of
# the workloads, or of all if none is given.
_warpscope_listed() {
  "$1" --list | awk -v kind="$2" -v named=" ${*:3} " '
    /^Tasks/ { exit }
    /^[a-z]/ { wanted = named ~ /^ *$/ || index(named, " " $1 " "); next }
    !wanted || !NF { next }
    $1 ~ /:$/ { if ($1 == kind "s:") { $1 = ""; gsub(",", ""); print }; next }
    kind == "method" || kind == "race" && !/^  (host|peer)/ { print (/^   / ? $1 : $2) }'
}

_warpscope() {
  local program=${1/#\~/$HOME} word=$2 option=$3 help workloads named=() typed words
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  help=$("$program" --help 2>/dev/null) || return
  workloads=$(sed -n 's/^Workloads://p' <<<"$help")
  for typed in "${COMP_WORDS[@]:1}"; do
    [[ $typed && "$workloads " == *" $typed "* ]] && named+=("$typed")
  done

  local line='' before=''
  [[ $option =~ ^--[a-z-]+$ ]] && line=$(grep -e "^  $option [A-Z]" <<<"$help")
  case ${line:+$option} in
    '')
      words=$workloads
      [[ " ${COMP_WORDS[*]} " == *" --check "* ]] && words='' && compopt -o default 2>/dev/null
      [[ $word == -* ]] && words=$(awk '/^  --/ { print $1 }' <<<"$help")
      ;;
    --method)
      words=$(_warpscope_listed "$program" method "${named[@]}")
      before=${word%"${word##*,}"}
      ;;
    --race | --view | --pattern | --path) words=$(_warpscope_listed "$program" "${option#--}" "${named[@]}") ;;
    *)
      if [[ $line =~ ^\ \ $option\ (F|F\.png|F\.json|BASE\.json|DIR|PATH\.\.\.)\  ]]; then
        compopt -o default 2>/dev/null # file names
      else # several workloads may each have a line for it
        words=$(sed -nE 's/.*: ([a-z0-9]+(, [a-z0-9]+)+)$/\1/p' <<<"$line" | tr -s ', ' '\n' | sort -u)
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$before" -W "$words" -- "${word#"$before"}")
}

complete -F _warpscope warpscope
