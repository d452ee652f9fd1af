# Completion for bash, and for zsh after bashcompinit. The words come from blit80's own help.
_blit80() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $before == --target || $before == -t ]]; then
        choices="zx48 zx128 ti86 host"
    elif [[ $before == --host ]]; then
        choices="zx48 zx128 ti86"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)*\(--[a-z-]*\).*/\2/p')
    fi
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _blit80 blit80
