// One program for each thing that a reused JVM has to get right, chosen by the first word of stdin.
import java.io.*;
import java.util.*;

public class Reused {
    static int runs;
    static long spun;

    public static void main(String[] arguments) throws Exception {
        Scanner in = new Scanner(System.in);
        PrintWriter out = new PrintWriter(System.out);
        switch (in.next()) {
            case "fresh":
                out.printf("%d %s %.1f %s", runs++, System.getProperty("seen"), 0.5, List.of(arguments));
                System.setProperty("seen", "yes");
                Locale.setDefault(Locale.GERMANY);
                System.setOut(null);
                in.close();
                break;
            case "exit":
                System.out.print("first");
                try {
                    System.exit(in.nextInt());
                } finally {
                    System.out.print("finally");
                }
            case "unflushed":
                out.print("lost");
                return;
            case "thread":
                new Thread(null, () -> {
                    nap(30);
                    System.out.print("late");
                }, "worker", 1 << 26).start();
                return;
            case "exit-in-thread":
                new Thread(() -> System.exit(0)).start();
                nap(1_000_000);
            case "daemon":
                Thread daemon = new Thread(() -> nap(1_000_000));
                daemon.setDaemon(true);
                daemon.start();
                break;
            case "descriptor":
                Descriptors.echo(in.next());
                return;
            case "hook":
                Hook.add();
                return;
            case "throw":
                throw new IllegalStateException("on purpose");
            case "loop":
                while (true) spun++;
            case "sleep":
                nap(1_000_000);
            case "hog":
                for (List<long[]> kept = new ArrayList<>(); ; ) kept.add(new long[1 << 20]);
        }
        out.close();
    }

    static void nap(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException ignored) {
        }
    }
}

class Descriptors {
    static void echo(String word) throws IOException {
        try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
            out.write(word.getBytes());
        }
    }
}

class Hook {
    static void add() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("hook")));
    }
}
