package counterplay;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** One run: its streams, its threads and how it ends. The public members stand in for the JDK's. */
public final class Run {
    /** For those of FileDescriptor, which a program may close. */
    public static FileDescriptor in, out, err;

    /** How long the threads of a program that has called exit get to unwind. */
    private static final long UNWINDING_MILLISECONDS = 200;
    /** How often a thread is left alone to see whether another has called exit. */
    private static final long POLL_MILLISECONDS = 5;

    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in);

    /** What the run has open. Once these are closed, nothing that it writes gets out. */
    private static final List<Closeable> streams = new ArrayList<>();
    private static volatile int status;
    private static volatile boolean hasExited, isSpoilt;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            isSpoilt |= error instanceof OutOfMemoryError;
            if (!hasExited) super.uncaughtException(thread, error);
        }
    };

    /** For System.exit. The streams close first, so no finally block can add to the output. */
    public static synchronized void exit(int code) {
        if (!hasExited) status = code;
        hasExited = true;
        closeStreams();
        throw new Error("exit");
    }

    static int status() {
        return status;
    }

    /** Says whether the JVM is left as it was found. */
    static boolean make(String mainClass, String[] arguments) throws Exception {
        status = 0;
        hasExited = false;
        openStreams();
        Loader loader = new Loader();
        Thread main = new Thread(THREADS, () -> callMain(loader, mainClass, arguments), "main");
        main.setContextClassLoader(loader);
        main.start();
        boolean haveEnded = awaitThreads();
        closeStreams();
        return haveEnded && !isSpoilt && FileDescriptor.in.valid() && FileDescriptor.out.valid();
    }

    private static void callMain(Loader loader, String mainClass, String[] arguments) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            fail(thrown.getCause());
        } catch (ReflectiveOperationException | NullPointerException notTheClassicMain) {
            Loader.isUnfit = true;
        } catch (Error inAnInitialiser) {
            fail(inAnInitialiser);
        }
    }

    private static void fail(Throwable error) {
        if (hasExited) return;
        status = 1;
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
    }

    /** Waits as a JVM does, for all but daemons. Says whether no thread at all is left. */
    private static boolean awaitThreads() throws InterruptedException {
        for (long unwinding = 0; unwinding < UNWINDING_MILLISECONDS; ) {
            Thread[] threads = new Thread[2 * THREADS.activeCount() + 1];
            int count = THREADS.enumerate(threads);
            Thread awaited = null;
            for (int at = 0; at < count; at++) {
                if (!threads[at].isDaemon()) awaited = threads[at];
            }
            if (awaited == null) return count == 0;
            awaited.join(POLL_MILLISECONDS);
            if (hasExited) unwinding += POLL_MILLISECONDS;
        }
        return false;
    }

    private static synchronized void openStreams() throws IOException {
        System.setIn(new BufferedInputStream(STDIN) {
            @Override
            public void close() {
                in = null;
                buf = null;
            }
        });
        System.setOut(printing(STDOUT));
        System.setErr(printing(STDERR));
        if (Loader.usesDescriptors) openDescriptors();
    }

    static synchronized void openDescriptors() throws IOException {
        FileInputStream input = new FileInputStream("/dev/fd/0");
        FileOutputStream output = new FileOutputStream("/dev/fd/1", true);
        FileOutputStream errors = new FileOutputStream("/dev/fd/2", true);
        streams.add(input);
        streams.add(output);
        streams.add(errors);
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
    }

    /** Buffered and flushed as the JDK's own. */
    private static PrintStream printing(OutputStream file) throws IOException {
        Lent lent = new Lent(file);
        streams.add(lent);
        return new PrintStream(new BufferedOutputStream(lent), true, "UTF-8");
    }

    private static synchronized void closeStreams() {
        for (Closeable stream : streams) {
            try {
                stream.close();
            } catch (IOException error) {
                isSpoilt = true;
            }
        }
        streams.clear();
    }

    /** A stream that can be closed without closing the file under it. */
    private static final class Lent extends OutputStream {
        private volatile OutputStream file;

        Lent(OutputStream file) {
            this.file = file;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            OutputStream open = file;
            if (open == null) throw new IOException("Stream Closed");
            open.write(bytes, start, length);
        }

        @Override
        public void close() {
            file = null;
        }
    }
}
