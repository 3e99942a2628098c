package counterplay;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;
import java.util.Scanner;
import java.util.jar.JarFile;

/** Runs one program again and again. server.rs describes the messages. All is in Java 8. */
public final class Server {
    private static final int READY = 0, UNFIT = 1, SPOILT = 2;

    /** The one argument is the main class, or a jar that names it. */
    public static void main(String[] words) throws Exception {
        DataInputStream orders =
            new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
        OutputStream answers = new FileOutputStream("/dev/fd/4");
        String mainClass = words[0].endsWith(".jar") ? mainClassOf(words[0]) : words[0];
        Locale locale = Locale.getDefault();
        Properties properties = System.getProperties();
        // The dearest parts of the library to load, which the first run should not be charged for.
        new Scanner(String.format("%d", 1)).nextInt();
        answer(answers, 0, 0, READY);
        while (true) {
            String[] arguments = read(orders);
            long began = System.nanoTime();
            Locale.setDefault(locale);
            System.setProperties((Properties) properties.clone());
            Thread.setDefaultUncaughtExceptionHandler(null);
            boolean isClean = Run.make(mainClass, arguments);
            int state = Loader.isUnfit ? UNFIT : isClean ? READY : SPOILT;
            long microseconds = Math.min((System.nanoTime() - began) / 1000, Integer.MAX_VALUE);
            answer(answers, Run.status(), (int) microseconds, state);
        }
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static String[] read(DataInputStream orders) throws IOException {
        String[] arguments = new String[orders.readInt()];
        for (int at = 0; at < arguments.length; at++) {
            byte[] bytes = new byte[orders.readInt()];
            orders.readFully(bytes);
            arguments[at] = new String(bytes, StandardCharsets.UTF_8);
        }
        return arguments;
    }

    private static void answer(OutputStream answers, int status, int microseconds, int state)
        throws IOException {
        answers.write(
            ByteBuffer.allocate(12).putInt(status).putInt(microseconds).putInt(state).array());
    }
}
