# Completion for voxflow. It asks the program, so it knows every command, flag, filter and plugin.

# Prints the words that may follow those in the array `before`, apart from files.
_voxflow_words() {
  local program=${before[0]/#\~/$HOME} command=${before[1]} word filters filter plugins=() i
  for ((i = 2; i < ${#before[@]}; i++)); do
    [[ ${before[i - 1]} == --plugin ]] && plugins+=(--plugin "${before[i]}")
    [[ ${before[i]} == --plugin=* ]] && plugins+=("${before[i]}")
  done

  if ((${#before[@]} == 1)); then
    "$program" --help | awk '/^  voxflow / { print $2 } END { print "--help\n--version" }'
  elif [[ $current == -* ]]; then
    "$program" "$command" --help | sed -nE 's/^  (-., )?(--[a-z0-9-]+).*/\2/p'
  elif [[ ${before[-1]} == --device ]]; then
    printf '%s\n' auto cpu gpu all
  elif [[ $command == filters ]]; then
    "$program" filters "${plugins[@]}" | cut -d' ' -f1
  elif [[ $command == apply || $command == info ]]; then
    [[ ${#before[@]} == 2 || ${before[-1]} =~ ^(-o|--output|--plugin)$ ]] && return
    filters=$("$program" filters "${plugins[@]}" | cut -d' ' -f1)
    filter="read"
    for word in "${before[@]:3}"; do
      [[ $'\n'$filters$'\n' == *$'\n'"$word"$'\n'* ]] && filter=$word
    done
    [[ $command == apply ]] && echo "$filters"
    "$program" filters "$filter" "${plugins[@]}" |
      sed -nE '/^Keys:/,/^$/s/^  ([a-z][^ ]*).*/\1=/p'
  elif [[ $command == pipelines ]] || "$program" "$command" --help | grep -q 'PIPELINE'; then
    if ((${#before[@]} == 2)); then
      "$program" pipelines | sed -nE '/^$/q; /^[^ ]/p'
    else
      { cat -- "${before[2]}" || "$program" pipelines "${before[2]}"; } |
        sed -nE 's/^[[:space:]]*param[[:space:]]+([[:alnum:]_-]+).*/\1=/p'
    fi
  fi
}

_voxflow() {
  # Bash cuts COMP_WORDS at each =, so the line is split here.
  local line=${COMP_LINE:0:COMP_POINT} before current word
  # shellcheck disable=SC2162  # a backslash keeps a space within its word
  read -a before <<<"$line"
  current=
  if [[ $line != *[[:space:]] ]]; then
    current=${before[-1]}
    unset 'before[-1]'
  fi

  COMPREPLY=()
  [[ $current == *=* ]] && return
  while read -r word; do
    [[ $word == "$current"* ]] && COMPREPLY+=("$word")
  done < <(_voxflow_words 2>/dev/null)
  if [[ ${#before[@]} == 2 && $current != -* && ${before[1]} != filters && ${before[1]} != pipelines ]] &&
    ((${#COMPREPLY[@]})); then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    compopt -o filenames 2>/dev/null
  fi
  [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}

# With no other word to offer, bash offers files.
complete -o default -F _voxflow voxflow
