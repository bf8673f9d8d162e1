# shellcheck shell=bash
_thenar() {
  mapfile -t COMPREPLY < <(thenar --complete "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o default -F _thenar thenar
