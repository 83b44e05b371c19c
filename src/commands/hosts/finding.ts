/** One line of `doctor`. */
export interface Finding {
  subject: string;
  /** A `note` is about something optional, and does not fail the command. */
  state: "ok" | "note" | "problem";
  message: string;
  fix?: string;
}
