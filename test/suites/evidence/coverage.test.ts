import { expect, test, vi } from "vitest";
import { withProbe } from "../../../src/parity/coverage/probe.ts";
import { measureReach } from "../../../src/parity/coverage/reach.ts";
import { folder } from "../../cli.ts";

// Each program prints "low" on one line and "high" on another, by the number that it reads, and then exits 3.
const PYTHON = `import sys
if int(sys.stdin.read()) > 10:
    print("high")
else:
    print("low")
sys.exit(3)
`;
const PROGRAMS = {
  "a.js": `if (Number(require("fs").readFileSync(0, "utf8")) > 10) {
  console.log("high");
} else {
  console.log("low");
}
process.exit(3);
`,
  "a.py": PYTHON,
  "bin/tool": `#!/usr/bin/env python3\n${PYTHON}`,
  "bin/split": `#!/usr/bin/perl -w
use strict;
if (<STDIN> > 10) {
  print "high\\n";
} else {
  print "low\\n";
}
exit 3;
`,
  "a.php": `<?php
if ((int) fgets(STDIN) > 10) {
  echo "high\\n";
} else {
  echo "low\\n";
}
exit(3);
`,
  "src/shop/A.java": `package shop;
public class A {
  public static void main(String[] args) {
    if (new java.util.Scanner(System.in).nextInt() > 10)
      System.out.println("high");
    else
      System.out.println("low");
    System.exit(3);
  }
}
`,
  "src/a.c": `#include <stdio.h>
int main(void) {
  int n;
  if (scanf("%d", &n) == 1 && n > 10)
    puts("high");
  else
    puts("low");
  return 3;
}
`,
  "a.f90": `program a
  read *, n
  if (n > 10) then
    print '(a)', "high"
  else
    print '(a)', "low"
  end if
  call exit(3)
end
`,
  "a.cob": `       IDENTIFICATION DIVISION.
       PROGRAM-ID. A.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01 N PIC 99.
       PROCEDURE DIVISION.
           ACCEPT N
           IF N > 10
               DISPLAY "high"
           ELSE
               DISPLAY "low"
           END-IF
           STOP RUN RETURNING 3.
`,
};

const boundary = (command, build) => ({ id: "low", boundary_type: "cli", command, build, stdin: "5\n" });
const lineOf = (file, word) => PROGRAMS[file].split("\n").findIndex((line) => line.includes(`"${word}`)) + 1;

test.each([
  ["a.js", "node a.js"],
  ["a.py", "python3 a.py"],
  ["a.py", "PYTHONPATH=lib python2 a.py"],
  ["bin/tool", "python3 bin/tool"],
  ["bin/split", "cd bin && perl split"],
  ["a.php", "php a.php"],
  ["src/shop/A.java", "java -cp out shop.A", "javac -d out src/shop/A.java"],
  ["src/a.c", "src/a", "cd src && gcc -O2 -c a.c && cc -o a a.o"],
  ["src/a.c", 'gcc -o "$TMPDIR/a" src/a.c && "$TMPDIR/a"'],
  ["a.f90", "./a", "gfortran -o a a.f90"],
  ["a.cob", "./a", "cobc -x -o a a.cob"],
])("%s, run as %s, tells which lines ran and behaves as it does unmeasured", async (file, command, build) => {
  const { dir } = folder({ [file]: PROGRAMS[file] });
  const low = boundary(command, build);
  await withProbe({ project: dir, sources: [file] }, [low], async (probe) => {
    for (const [stdin, taken, other] of [
      ["5\n", "low", "high"],
      ["11\n", "high", "low"],
    ]) {
      const { seen, lines } = await probe.run({ ...low, stdin });
      expect(seen).toMatchObject({ compared: { stdout: `${taken}\n`, exit: expect.stringMatching(/^3/) } });
      expect(seen.compared.stderr ?? "").toBe("");
      const { run, runnable } = lines.get(file);
      expect([run.has(lineOf(file, taken)), run.has(lineOf(file, other))]).toEqual([true, false]);
      expect(runnable?.has(lineOf(file, other)) ?? true).toBe(true);
    }
    expect(probe.whyUnmeasured(file)).toBeUndefined();
  });
});

test.each([
  [
    "s.js",
    'require("http").createServer((_, answer) => {\n  answer.end("hi");\n}).listen(process.env.PORT);\n',
    "node s.js",
  ],
  ["s.php", '<?php\necho "hi";\n', "php -S 127.0.0.1:$PORT s.php"],
])("%s reports its lines although the server is ended by a signal", async (file, text, command) => {
  const served = { id: "home", boundary_type: "http", command, requests: ["GET /"] };
  const { runBy } = await measureReach({
    project: folder({ [file]: text }).dir,
    sources: [file],
    boundaries: [served],
  });
  expect(runBy.get(`${file}:2`)).toEqual(["home"]);
});

test("a missing tool is named", async () => {
  const { dir } = folder(PROGRAMS);
  const unmeasured = async (file, command) =>
    (await measureReach({ project: dir, sources: [file], boundaries: [boundary(command)] })).unmeasured.get(file);
  expect(await unmeasured("a.php", "php -n a.php")).toContain("Install its pcov or xdebug");
  vi.stubEnv("PATH", dir);
  try {
    expect(await unmeasured("src/a.c", "echo low")).toContain("gcov is not on the PATH");
    expect(await unmeasured("src/shop/A.java", "echo low")).toContain("needs javac");
  } finally {
    vi.unstubAllEnvs();
  }
});
