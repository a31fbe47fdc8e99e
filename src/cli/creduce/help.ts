export const CREDUCE_HELP = `usage: creduce [flags] TEST FILE...
       creduce [flags] -c COMMANDS FILE...

This is mbr, standing in for C-Reduce and C-Vise. It shrinks the FILEs in place for as long as TEST,
run without arguments in a fresh folder that holds them, exits 0. A FILE may be a folder.

  -n, --n N                 run N tests at once (default: the cores)
  -c, --commands COMMANDS   shell commands instead of TEST
  --shell SHELL             the shell for those (default: bash)
  --stopping-threshold F    stop once this share is gone, such as 0.95
  --timeout SECONDS         limit on one test; 0 for none (default: adapts to the test)
  --tidy                    make no FILE.orig
  --not-c                   do not read C and C++ files as C or C++
  --allow-new-errors        let brackets and quotes lose their partners
  --keep-names              never rename; so does --remove-pass of any rename-* pass
  --sllooww                 try much harder for the last few bytes
  --writable PATH           let tests write to PATH; outside their folder they cannot otherwise
  --no-sandbox              run tests unconfined, with all your rights
  --also-interesting CODE   save each variant with this exit code in creduce_extra_N
  --print-diff              print each accepted change
  --save-temps              keep the folder of every test
  --debug                   print how each test ended, and its output
  --log-file FILE           add the progress to FILE instead of printing it
  --log-level LEVEL         DEBUG, INFO (default), or WARNING or ERROR for no progress
  --list-passes             list the passes
  --version, -h, --help

The other flags of both tools are accepted and have no effect. For reports, resuming, and
reducing without a script, see mbr --help.
`;
