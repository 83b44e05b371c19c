import type { HttpRequest } from "../requests.ts";

const BOUNDARY = "----FormBoundary7MA4YWxk";
export const MULTIPART = "with their forms as multipart/form-data";

const typeOf = ({ headers }: HttpRequest) => headers["content-type"] ?? "";
const isForm = (request: HttpRequest) => /urlencoded/i.test(typeOf(request));
const withHeaders = (request: HttpRequest, headers: HttpRequest["headers"]) => ({
  ...request,
  headers: { ...request.headers, ...headers },
});

/** Other ways in which browsers and their scripts send the same request. Each name follows "the requests sent". */
export const WAYS_TO_SEND: Record<string, (request: HttpRequest) => HttpRequest> = {
  "with a charset in their Content-Type": (request) =>
    /^[^;]+$/.test(typeOf(request)) && !request.encoding
      ? withHeaders(request, { "content-type": `${typeOf(request)}; charset=UTF-8` })
      : request,
  "with no charset in their Content-Type": (request) =>
    typeOf(request)
      ? withHeaders(request, { "content-type": typeOf(request).replace(/;\s*charset=.*/i, "") })
      : request,
  "with other percent escapes": (request) => ({
    ...request,
    path: request.path.replace(/\?.*/s, reescaped),
    body: isForm(request) ? reescaped(request.body ?? "") : request.body,
  }),
  "with the headers of a page's script": (request) =>
    withHeaders(request, {
      "x-requested-with": "XMLHttpRequest",
      accept: "application/json, text/javascript, */*; q=0.01",
      "accept-language": "de-DE,de;q=0.9,en;q=0.8",
    }),
  [MULTIPART]: (request) => {
    if (!isForm(request)) return request;
    const fields = [...new URLSearchParams(request.body)].map(
      ([name, value]) => `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`,
    );
    const body = `${fields.join("")}--${BOUNDARY}--\r\n`;
    return withHeaders({ ...request, body }, { "content-type": `multipart/form-data; boundary=${BOUNDARY}` });
  },
};

/** Each value's first letter as an escape, and each space in its other spelling. */
function reescaped(form: string): string {
  return form
    .replace(/\+|%20/g, (space) => (space === "+" ? "%20" : "+"))
    .replace(/(?<==)[a-z]/gi, (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`);
}
