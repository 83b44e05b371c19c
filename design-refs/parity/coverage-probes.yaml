# Programs that make an interpreter or a compiler report the lines that it runs, by the file that each is written to.
# Those that write a .trace file in $PHASEGATE_TRACE share one form, with tabs between the fields:
#   runnable PATH LINES    the lines of a loaded file that can be run, with commas between them
#   run PATH LINE FROM     a line that was run, and the line that was run before it

# Stands for a program on the PATH, under that program's name.
shim: |
  #!/bin/sh
  name=${0##*/} here=${0%/*}
  PATH=:$PATH:
  while :; do case $PATH in *":$here:"*) PATH=${PATH%%":$here:"*}:${PATH#*":$here:"} ;; *) break ;; esac; done
  PATH=${PATH#:} PATH=${PATH%:}
  case $name in
    cobc) exec cobc -ftraceall "$@" ;;
    # A command that sets PYTHONPATH would lose the probe.
    python*) PYTHONPATH=${here%/*}/python${PYTHONPATH:+:$PYTHONPATH} exec "$name" "$@" ;;
    # PHP's own server prepends nothing to a router, which is its last argument.
    php)
      case " $* " in *" -S "*) ;; *) exec php "$@" ;; esac
      left=$#
      for argument do
        shift
        left=$((left - 1))
        if [ $left = 0 ] && [ -f "$argument" ]; then export PHASEGATE_ROUTER="$argument"; argument=${here%/*}/php/router.php; fi
        set -- "$@" "$argument"
      done
      exec php "$@" ;;
  esac
  "$name" "$@" --coverage -O0 || exit
  # The notes are read after the copy that they were made in has been reset.
  find "$PWD" "${TMPDIR:-$PWD}" -name '*.gcno' | while IFS= read -r notes; do
    mkdir -p "${here%/*}/notes${notes%/*}" && mv "$notes" "${here%/*}/notes$notes"
  done 2>/dev/null
  exit 0

# For Python 2.7 and 3. Each line is written at once, so a server that is killed loses none.
python/sitecustomize.py: |
  import dis, os, sys, threading

  def start(folder):
      path = os.path.join(folder, "%d.python.trace" % os.getpid())
      out = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
      root, write, paths, seen = os.environ["PHASEGATE_TRACED"], os.write, {}, set()

      def say(*fields):
          text = "\t".join(map(str, fields)) + "\n"
          try:
              write(out, text if bytes is str else text.encode("utf-8", "replace"))
          except OSError:
              pass

      def lines_of(code):
          lines = set(line for _, line in dis.findlinestarts(code) if line)
          return lines.union(*[lines_of(inner) for inner in code.co_consts if hasattr(inner, "co_code")])

      def enter(frame, event, argument):
          code = frame.f_code
          name = code.co_filename
          if name not in paths:
              whole = os.path.abspath(name)
              is_own = root in whole and "site-packages" not in whole and not name.startswith("<")
              paths[name] = whole if is_own else None
              say("runnable", whole, ",".join(map(str, lines_of(code))) if is_own else "")
          file, last = paths[name], [0]

          def step(frame, event, argument):
              edge = (file, frame.f_lineno, last[0])
              if event == "line":
                  last[0] = frame.f_lineno
                  if edge not in seen:
                      seen.add(edge)
                      say("run", *edge)
              return step

          return step if file else None

      def guarded(frame, event, argument):
          try:
              return enter(frame, event, argument)
          except Exception:
              return None

      threading.settrace(guarded)
      sys.settrace(guarded)

  # The sitecustomize that this one hides is still run.
  here, own = os.path.dirname(os.path.abspath(__file__)), sys.modules.pop("sitecustomize")
  sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != here]
  try:
      import sitecustomize
  except ImportError:
      pass
  sys.modules["sitecustomize"] = own
  start(os.environ["PHASEGATE_TRACE"])

# Uses the hooks of Perl's own debugger, which perldebguts describes. A line that can be run is not 0 as a number.
perl/PhasegateProbe.pm: |
  package DB;
  my ($last, $out, %sizes, %seen) = (0);
  { local $!; open $out, ">>", "$ENV{PHASEGATE_TRACE}/$$.perl.trace"; }
  my $root = $ENV{PHASEGATE_TRACED};

  sub DB {
      my (undef, $file, $line) = caller;
      my $is_own = substr($file, 0, 1) ne "/" || index($file, $root) >= 0;
      my $from = $last;
      $last = $line if $is_own;
      return if $seen{$is_own ? "$file $line $from" : $file}++;
      local ($!, $^W);
      my $lines = $is_own ? \@{"main::_<$file"} : [];
      # A file grows while its BEGIN blocks run. The debugger never stops at an elsif.
      if (!exists $sizes{$file} || $sizes{$file} != @$lines) {
          my @runnable = grep { $lines->[$_] != 0 && $lines->[$_] !~ /^[\s}]*elsif\b/ } 1 .. $#$lines;
          syswrite $out, "runnable\t$file\t" . join(",", @runnable) . "\n";
          $sizes{$file} = @$lines;
      }
      syswrite $out, "run\t$file\t$line\t$from\n";
  }

  # Stop at each statement, optimise none away, and keep the source.
  $^P = 0x02 | 0x04 | 0x400;
  $DB::trace = 1;

# Node writes its coverage at an exit, and not when a signal ends it.
node/exit.cjs: |
  process.on("SIGTERM", () => {
    require("v8").takeCoverage();
    if (process.listenerCount("SIGTERM") === 1) process.exit(143);
  });

php/router.php: |
  <?php
  require __DIR__ . '/start.php';
  return require realpath(getenv('PHASEGATE_ROUTER'));

php/start.php: |
  <?php
  if (extension_loaded('pcov')) \pcov\start();
  elseif (function_exists('xdebug_start_code_coverage')) xdebug_start_code_coverage(XDEBUG_CC_UNUSED | XDEBUG_CC_DEAD_CODE);
  else return;
  // Registered twice over, so that it follows the program's own.
  register_shutdown_function('register_shutdown_function', function () {
      $text = '';
      foreach (extension_loaded('pcov') ? \pcov\collect() : xdebug_get_code_coverage() as $file => $lines) {
          $text .= "runnable\t$file\t" . implode(',', array_keys(array_diff($lines, array(-2)))) . "\n";
          foreach (array_keys($lines, 1) as $line) $text .= "run\t$file\t$line\t0\n";
      }
      file_put_contents(getenv('PHASEGATE_TRACE') . '/' . getmypid() . '.php.trace', $text, FILE_APPEND);
  });

php/zz-coverage.ini: |
  auto_prepend_file = "${PHASEGATE_PROBES}/php/start.php"
  pcov.enabled = 1
  pcov.directory = /
  xdebug.mode = coverage

java/manifest.txt: |
  Premain-Class: LineProbe

# Uses the JDK's own bytecode library, so that nothing has to be installed.
java/LineProbe.java: |
  import java.io.*;
  import java.lang.instrument.*;
  import java.nio.file.*;
  import java.security.ProtectionDomain;
  import java.util.*;
  import jdk.internal.org.objectweb.asm.*;
  import jdk.internal.org.objectweb.asm.tree.*;

  public class LineProbe implements ClassFileTransformer {
    private static final Set<String> seen = java.util.concurrent.ConcurrentHashMap.newKeySet();
    private static List<String> sources;
    private static PrintStream out;

    public static void premain(String list, Instrumentation instrumentation) throws IOException {
      sources = Files.readAllLines(Paths.get(list));
      File trace = File.createTempFile("jvm", ".java.trace", new File(System.getenv("PHASEGATE_TRACE")));
      out = new PrintStream(new FileOutputStream(trace), true, "UTF-8");
      instrumentation.addTransformer(new LineProbe());
    }

    public static void run(String place) {
      if (seen.add(place)) out.println(place);
    }

    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
      if (loader == null || name.matches("(javax?|jdk|sun|com/sun)/.*")) return null;
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      String file = sourceEnding("/" + name.replaceAll("[^/]*$", "") + type.sourceFile);
      if (file == null && sourceEnding("/" + type.sourceFile) != null && declares(name, type.sourceFile))
        file = sourceEnding("/" + type.sourceFile);
      if (file == null) return null;
      StringJoiner lines = new StringJoiner(",");
      for (MethodNode method : type.methods) {
        // A class that is never constructed still has a constructor, on the line of its name.
        if (method.name.equals("<init>") && method.instructions.size() <= 6) continue;
        method.maxStack++;
        for (AbstractInsnNode node : method.instructions.toArray()) {
          if (!(node instanceof LineNumberNode)) continue;
          int line = ((LineNumberNode) node).line;
          lines.add("" + line);
          while (node.getOpcode() < 0) node = node.getNext();
          InsnList call = new InsnList();
          call.add(new LdcInsnNode("run\t" + file + "\t" + line + "\t0"));
          call.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "LineProbe", "run", "(Ljava/lang/String;)V", false));
          // A frame names a new object by the offset of its NEW, which must stay at its label.
          if (node.getOpcode() == Opcodes.NEW) method.instructions.insert(node, call);
          else method.instructions.insertBefore(node, call);
        }
      }
      out.println("runnable\t" + file + "\t" + lines);
      ClassWriter writer = new ClassWriter(0);
      type.accept(writer);
      return writer.toByteArray();
    }

    private static String sourceEnding(String ending) {
      for (String source : sources) if (source.endsWith(ending)) return source;
      return null;
    }

    /** A source need not lie in the folder of its package, and a library may have a file of the same name. */
    private static boolean declares(String name, String sourceFile) {
      try {
        String text = new String(Files.readAllBytes(Paths.get(sourceEnding("/" + sourceFile))), "ISO-8859-1");
        return text.contains("package " + name.replaceAll("/[^/]*$", "").replace('/', '.') + ";");
      } catch (IOException unreadable) {
        return false;
      }
    }
  }
