import { PlanError } from '../errors.mjs';

const PATTERN = /^(?:(?<hours>\d+)h)?(?:(?<minutes>\d+)m)?$/;

export function parseDuration(text) {
  const match = PATTERN.exec(text);
  if (!match) throw new PlanError(`bad duration "${text}"`);
  const { hours = 0, minutes = 0 } = match.groups;
  return Number(hours) * 60 + Number(minutes);
}

export const formatDuration = (total) =>
  [Math.floor(total / 60), total % 60].map((n) => String(n).padStart(2, '0')).join(':');
