import { distinct } from "../../data/lists.ts";
import { listed } from "../../report/text.ts";
import { visible } from "../content.ts";
import { isWrite, requestOf, type WrittenRequest } from "../requests.ts";

// Answers are compared as one text. Each is "> METHOD /path", "< status", its headers, an empty line and its body.
const HEAD = /^(> [A-Z]+ .*\n< \d+\n)((?:.+\n)*)\n/m;
/** 419 is Laravel's answer to a missing CSRF token. */
const REFUSALS = [401, 403, 404, 419];
/** Answers to a browser that held some of the body already. */
const FROM_CACHE = [206, 304];
export const UNFILLED = "! no answer has a value for ";

export function transcriptEntry(request: string, status: number, headers: string[], body: string): string {
  return `> ${request}\n< ${status}\n${headers.map((line) => `${line}\n`).join("")}\n${body}\n`;
}

/** The transcript with each answer's headers changed, and its body too where `body` gives another. */
export function mapAnswers(
  transcript: string,
  headers: (lines: string[]) => string[],
  body: (text: string) => string | undefined,
): string {
  return transcript
    .split(HEAD)
    .map((part, index) => {
      if (index % 3 === 0) return body(part) ?? part;
      return index % 3 === 1 ? part : `${headers(part.split("\n")).join("\n")}\n`;
    })
    .join("");
}

export function answersIn(transcript = ""): { method: string; path: string; status: number }[] {
  return [...transcript.matchAll(/^> ([A-Z]+) (.*)\n< (\d+)$/gm)].map(([, method = "", path = "", status]) => ({
    method,
    path,
    status: Number(status),
  }));
}

export function lastAnswerIn(transcript = ""): { status: number; isHtmlOrEmpty: boolean } | undefined {
  const [head = "", headers = "", body = ""] = transcript.split(HEAD).slice(-3);
  const status = answersIn(head)[0]?.status;
  return status ? { status, isHtmlOrEmpty: /^content-type: text\/html/m.test(headers) || !body.trim() } : undefined;
}

/** The recorded requests that are now answered otherwise, and so no longer do what the user saw them do. */
export function strayAnswers(requests: WrittenRequest[] = [], transcript = ""): { method: string; text: string }[] {
  const answers = answersIn(transcript);
  return requests.map(requestOf).flatMap(({ method, path, status }, index) => {
    const now = answers[index]?.status;
    if (status === undefined || now === undefined || now === status || FROM_CACHE.includes(status)) return [];
    return {
      method,
      text: `${method} ${visible(path)} was answered ${status} when it was recorded, and is now answered ${now}.`,
    };
  });
}

export const ALL_ERRORS = "Every request was answered with an error.";

/** Signs that the requests did not reach the code that they were meant for, so that any handler would match. */
export function flowWarnings(transcript = ""): string[] {
  const answers = answersIn(transcript);
  const refused = answers
    .filter((answer) => isWrite(answer) && REFUSALS.includes(answer.status))
    .map(({ method, path, status }) => `${method} ${visible(path)} was answered ${status}`);
  const unfilled = transcript
    .split("\n")
    .flatMap((line) => (line.startsWith(UNFILLED) ? line.slice(UNFILLED.length) : []));
  return [
    refused.length > 0 &&
      `Warning: ${listed(distinct(refused), 3)}, so what the write does is not compared. Unless the refusal is the point, sign in first and send the form's token, as in csrf={{csrf}}.`,
    unfilled.length > 0 &&
      `Warning: no earlier answer has a value for ${visible(listed(distinct(unfilled), 3))}. Request the page that holds it first.`,
    answers.length > 0 && answers.every(({ status }) => status >= 400) && ALL_ERRORS,
  ].filter((text) => text !== false);
}
