import { InvalidArgumentError } from "commander";

/** A time without an offset is local. With `days` at 1, a bare date stands for its last moment. */
export function timeOf(text: string, days: 0 | 1): number {
  try {
    if (/(Z|:\d\d(\.\d+)?[+-][\d:]+)$/i.test(text)) return Temporal.Instant.from(text).epochMilliseconds;
    const time = Temporal.PlainDateTime.from(text).toZonedDateTime(Temporal.Now.timeZoneId());
    return text.includes(":") ? time.epochMilliseconds : time.add({ days }).epochMilliseconds - days;
  } catch {
    throw new InvalidArgumentError("Write it as 2027-01-31, 2027-01-31T09:00 or 2027-01-31T09:00Z.");
  }
}
