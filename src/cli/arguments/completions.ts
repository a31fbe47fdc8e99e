import { languageNames, passCatalog } from "../../app/api/catalog.ts";
import { Refusal } from "../../model/refusal.ts";
import { shellQuote } from "../../model/shell.ts";
import { type Option, OPTIONS, SHELLS, SUBCOMMANDS } from "./options.ts";

export function completionScript(shell: string | undefined): string {
  if (shell === "bash") return bash();
  if (shell === "zsh") return zsh();
  if (shell === "fish") return fish();
  throw new Refusal(`mbr completions needs one of ${SHELLS.join(", ")}`, {
    hint: "for example: source <(mbr completions bash)",
  });
}

function wordsFor({ name, choices }: Option): string | undefined {
  if (name === "language") return languageNames().join(" ");
  if (name.endsWith("-pass")) return [...new Set(passCatalog().map(({ name }) => name))].join(" ");
  return choices?.join(" ");
}

function takesPath({ value }: Option): boolean {
  return value === "DIR" || value === "FILE" || value === "PATH";
}

function spellings({ name, short }: Option): string[] {
  return short ? [`-${short}`, `--${name}`] : [`--${name}`];
}

function bash(): string {
  const cases = OPTIONS.filter(({ value }) => value).map((option) => {
    const words = wordsFor(option);
    const action = words
      ? `COMPREPLY=($(compgen -W '${words}' -- "$word"))`
      : takesPath(option)
      ? ":"
      : "compopt +o default 2>/dev/null";
    return `    ${spellings(option).join("|")}) ${action}; return ;;`;
  });
  return `_mbr() {
  local word=\${COMP_WORDS[COMP_CWORD]} flag=\${COMP_WORDS[COMP_CWORD - 1]} at
  COMPREPLY=()
  for ((at = 1; at < COMP_CWORD; at++)); do
    [[ \${COMP_WORDS[at]} == -- ]] || continue
    ((at + 1 == COMP_CWORD)) && [[ $word != */* ]] && COMPREPLY=($(compgen -c -- "$word"))
    return 0
  done
  # Bash makes a word of the = in --flag=value.
  if [[ $word == = ]]; then word=; elif [[ $flag == = ]]; then flag=\${COMP_WORDS[COMP_CWORD - 2]}; fi
  case $flag in
${cases.join("\n")}
    completions) COMPREPLY=($(compgen -W '${SHELLS.join(" ")}' -- "$word")); return ;;
  esac
  if [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W '${OPTIONS.map(({ name }) => `--${name}`).join(" ")}' -- "$word"))
  elif ((COMP_CWORD == 1)) && ! compgen -f -- "$word" >/dev/null; then
    COMPREPLY=($(compgen -W '${Object.keys(SUBCOMMANDS).join(" ")}' -- "$word"))
  fi
}
complete -o default -F _mbr mbr
`;
}

function zsh(): string {
  const specs = OPTIONS.flatMap((option) => {
    const { value, repeatable, help } = option;
    const words = wordsFor(option);
    const action = words
      ? `(${words})`
      : value === "DIR"
      ? "_files -/"
      : takesPath(option)
      ? "_files"
      : " ";
    const tail = `[${help.replace(/[[\]:]/g, "\\$&")}]${value ? `:${value}:${action}` : ""}`;
    return spellings(option).map((flag) => {
      const mayAttach = !value ? "" : flag.startsWith("--") ? "=" : "+";
      return shellQuote(`${repeatable ? "*" : ""}${flag}${mayAttach}${tail}`);
    });
  });
  return `#compdef mbr
_mbr() {
  local dashes=\${words[(i)--]}
  if (( dashes < CURRENT )); then
    shift $dashes words
    (( CURRENT -= dashes ))
    _normal
    return
  fi
  if [[ $words[2] == completions ]]; then
    compadd ${SHELLS.join(" ")}
    return
  fi
  (( CURRENT == 2 )) && compadd ${Object.keys(SUBCOMMANDS).join(" ")}
  _arguments \\
    ${specs.join(" \\\n    ")} \\
    '*:path:_files'
}
if [[ $funcstack[1] == _mbr ]]; then _mbr "$@"; else compdef _mbr mbr; fi
`;
}

function fish(): string {
  const quote = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const options = OPTIONS.map((option) => {
    const { name, short, value, help } = option;
    const words = wordsFor(option);
    const argument = words
      ? ` -x -a ${quote(words)}`
      : takesPath(option)
      ? " -r"
      : value
      ? " -x"
      : "";
    return `-n 'not contains -- -- (commandline -opc)' -l ${name}${short ? ` -s ${short}` : ""}` +
      `${argument} -d ${quote(help)}`;
  });
  const afterDashes = `function __mbr_command
  set -l words (commandline -opc)
  set -e words[1..(contains -i -- -- $words)]
  complete -C (string join -- ' ' (string escape -- $words) (commandline -ct))
end
`;
  return afterDashes + [
    ...Object.entries(SUBCOMMANDS).map(([name, { help }]) =>
      `-n __fish_use_subcommand -a ${name} -d ${quote(help)}`
    ),
    `-n '__fish_seen_subcommand_from completions' -x -a ${quote(SHELLS.join(" "))}`,
    `-n 'contains -- -- (commandline -opc)' -f -a '(__mbr_command)'`,
    ...options,
  ].map((line) => `complete -c mbr ${line}\n`).join("");
}
