import { defineConfig } from "vitest/config";

// The suites that install things with npm. They need a registry, so `npm test` leaves them out.
export default defineConfig({ test: { testTimeout: 600_000, hookTimeout: 900_000, fileParallelism: false } });
