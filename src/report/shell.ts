export * from "../model/shell.ts";
