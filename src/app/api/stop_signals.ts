export { onStopSignal } from "../../evaluator/stop_signals.ts";
