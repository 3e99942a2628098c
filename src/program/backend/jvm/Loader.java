package counterplay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Defines the program's classes anew for one run, so that their static fields start clean. */
final class Loader extends ClassLoader {
    /** Whether the program has been seen to need a JVM of its own. */
    static volatile boolean isUnfit;
    /** Whether it reads or writes through FileDescriptor's three. */
    static volatile boolean usesDescriptors;

    /** What a class of the JDK, of Kotlin's library or of this server has in place of bytes. */
    private static final byte[] SHARED = new byte[0];
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        byte[] bytes = CLASSES.computeIfAbsent(name, Loader::read);
        return bytes == SHARED ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
    }

    private static byte[] read(String name) {
        if (name.matches("(javax?|jdk|sun|kotlin|counterplay)\\..*")) return SHARED;
        URL place = getSystemResource(name.replace('.', '/') + ".class");
        if (place == null || place.getProtocol().equals("jrt")) return SHARED;
        try (InputStream stream = place.openStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] chunk = new byte[8192];
            for (int length; (length = stream.read(chunk)) > 0; ) bytes.write(chunk, 0, length);
            ClassFile file = new ClassFile(bytes.toByteArray());
            isUnfit |= file.needsOwnJvm;
            if (file.usesDescriptors && !usesDescriptors) Run.openDescriptors();
            usesDescriptors |= file.usesDescriptors;
            return file.redirected;
        } catch (IOException | RuntimeException unreadable) {
            isUnfit = true;
            return SHARED;
        }
    }
}
