// One module, so that the build can keep the whole library out of the command's own bundle.
export { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
export { serveStdio } from "@modelcontextprotocol/server/stdio";
