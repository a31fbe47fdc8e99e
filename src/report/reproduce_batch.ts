import { batchJoin } from "./cmd.ts";
import type { Reproduction } from "./run_summary.ts";

/**
 * `reproduce.cmd`, for Windows. It exits as the command does. It starts itself again for each
 * command, since a batch file that another one starts never returns, and `call` garbles arguments.
 */
export function renderReproduceBatch(
  { command, env = {}, stdin, differsFrom, privateFolder }: Reproduction,
  up = "",
): string {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  if ([...command, ...differsFrom ?? [], ...settings].some((word) => /[\r\n]/.test(word))) {
    return "@echo The command holds a line break, which cmd cannot pass on. Use mbr replay. 1>&2\r\n@exit /b 125\r\n";
  }
  const run = ([program, ...words]: readonly string[]) =>
    `${batchJoin([backslashed(program), ...words])} <${
      stdin === undefined ? "nul" : batchJoin([backslashed(stdin)])
    }`;
  const installed = privateFolder && `"%~dp0${backslashed(up + privateFolder)}"`;
  const overlay = installed ? `if exist ${installed} xcopy ${installed} . /e /h /q /y >nul\n` : "";
  const comparison = `cmd /d /c ""%~f0" :copy reference"
echo --- exit %errorlevel%; the command under test follows 1>&2
`;
  return `@echo off
rem Runs the command on a fresh copy of reduced, and exits as the command does.
setlocal DisableDelayedExpansion
if "%~1"==":copy" goto copy
set "MBR_SCRATCH=%TEMP%\\mbr-%RANDOM%-%RANDOM%"
if exist "%MBR_SCRATCH%" exit /b 125
mkdir "%MBR_SCRATCH%"
for /f "tokens=2 delims=:." %%p in ('chcp') do set "MBR_PAGE=%%p"
chcp 65001 >nul
${differsFrom ? comparison : ""}cmd /d /c ""%~f0" :copy test"
set "MBR_CODE=%errorlevel%"
chcp %MBR_PAGE% >nul
rmdir /s /q "%MBR_SCRATCH%"
exit /b %MBR_CODE%

:copy
mkdir "%MBR_SCRATCH%\\%2\\tmp"
xcopy "%~dp0${backslashed(up)}reduced" "%MBR_SCRATCH%\\%2\\work" /e /h /i /q /y >nul
if errorlevel 1 exit /b 125
if not exist "%MBR_SCRATCH%\\%2\\work" exit /b 125
cd /d "%MBR_SCRATCH%\\%2\\work"
${overlay}set "TEMP=%MBR_SCRATCH%\\%2\\tmp"
set "TMP=%TEMP%"
set "TMPDIR=%TEMP%"
${settings.map((setting) => `set ${escaped(setting)}\n`).join("")}goto %2
${differsFrom ? `\n:reference\n${run(differsFrom)}\nexit /b %errorlevel%\n` : ""}
:test
${run(command)}
exit /b %errorlevel%
`.replaceAll("\n", "\r\n");
}

/** A `reproduce.cmd` that only hands over to the one at this path below its own folder. */
export function renderBatchForwarder(path: string): string {
  return `@"%~dp0${backslashed(path)}"\r\n`;
}

function backslashed(path: string): string {
  return path.replaceAll("/", "\\");
}

function escaped(text: string): string {
  return text.replace(/[\^&|<>()"]/g, "^$&").replaceAll("%", "%%");
}
