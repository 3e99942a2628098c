package counterplay;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A class whose references to System.exit and to FileDescriptor's streams lead to Run. Only its
 * constant pool changes, which section 4.4 of the JVM's specification describes.
 */
final class ClassFile {
    private static final int COUNT_OFFSET = 8;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** For each tag but TEXT, the bytes that follow it. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final String EXIT = "java/lang/System.exit";
    private static final List<String> DESCRIPTORS = Arrays.asList(
        "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
    /** These act when a JVM ends, or outlast a run. */
    private static final List<String> OF_A_WHOLE_JVM = Arrays.asList(
        "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.addShutdownHook",
        "java/lang/Runtime.exec", "java/lang/ProcessBuilder.start", "java/io/File.deleteOnExit",
        "java/lang/System.console", "java/lang/System.setSecurityManager",
        "java/util/TimeZone.setDefault");

    final byte[] redirected;
    boolean usesDescriptors, needsOwnJvm;

    private final ByteBuffer bytes;
    /** Where the tag of each constant is. */
    private final int[] places;

    ClassFile(byte[] original) throws IOException {
        bytes = ByteBuffer.wrap(original);
        places = new int[bytes.getChar(COUNT_OFFSET)];
        int end = COUNT_OFFSET + 2;
        for (int index = 1; index < places.length; index++) {
            int tag = bytes.get(end);
            places[index] = end;
            end += 1 + (tag == TEXT ? 2 + bytes.getChar(end + 1) : SIZES[tag]);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        // Two constants are added: the name of Run, and then that class.
        int name = places.length, run = name + 1;
        for (int place : places) {
            if (place == 0 || bytes.get(place) != FIELD && bytes.get(place) != METHOD) continue;
            String member = nameIn(bytes.getChar(place + 1)) + "." + nameIn(bytes.getChar(place + 3));
            usesDescriptors |= DESCRIPTORS.contains(member);
            needsOwnJvm |= OF_A_WHOLE_JVM.contains(member);
            if (member.equals(EXIT) || DESCRIPTORS.contains(member)) bytes.putChar(place + 1, (char) run);
        }
        bytes.putChar(COUNT_OFFSET, (char) (run + 1));
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(whole);
        writer.write(original, 0, end);
        writer.writeByte(TEXT);
        writer.writeUTF("counterplay/Run");
        writer.writeByte(CLASS);
        writer.writeShort(name);
        writer.write(original, end, original.length - end);
        redirected = whole.toByteArray();
    }

    /** A class, and a name with a type, both begin with the index of their name. */
    private String nameIn(int index) {
        int text = places[bytes.getChar(places[index] + 1)];
        return new String(bytes.array(), text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
