import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** Files, the console, buffers and archives. Files go into the working folder. */
class InputOutput {
    @Breadth.Size(3_000)
    static long consoleLines(int size) {
        for (int i = 0; i < size; i++) System.out.println("line " + i);
        return size;
    }

    @Breadth.Size(50_000)
    static long textFiles(int size) throws IOException {
        Path file = Path.of("lines.txt");
        try (Writer writer = Files.newBufferedWriter(file)) {
            for (int i = 0; i < size; i++) writer.write("the line with the number " + i + "\n");
        }
        try (var lines = Files.lines(file)) {
            return lines.mapToLong(String::length).sum();
        }
    }

    @Breadth.Size(30_000)
    static long dataStreams(int size) throws IOException {
        try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream("data")))) {
            for (int i = 0; i < size; i++) out.writeInt(i);
        }
        long sum = 0;
        try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream("data")))) {
            for (int i = 0; i < size; i++) sum += in.readInt();
        }
        return sum;
    }

    @Breadth.Size(100)
    static long smallFiles(int size) throws IOException {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            Path file = Files.writeString(Path.of("small" + i), "content " + i);
            sum += Files.size(file) + Files.readString(file).length();
            Files.delete(file);
        }
        return sum;
    }

    @Breadth.Size(100)
    static long mappedFiles(int size) throws IOException {
        try (FileChannel channel = new RandomAccessFile("mapped", "rw").getChannel()) {
            return fillAndSum(channel.map(FileChannel.MapMode.READ_WRITE, 0, 65536), size);
        }
    }

    @Breadth.Size(100)
    static long heapBuffers(int size) { return fillAndSum(ByteBuffer.allocate(65536), size); }

    static long fillAndSum(ByteBuffer buffer, int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            for (buffer.clear(); buffer.hasRemaining();) buffer.putInt(round);
            for (buffer.flip(); buffer.hasRemaining();) sum += buffer.getLong();
        }
        return sum;
    }

    @Breadth.Size(1_000)
    static long bigJar(int size) throws IOException {
        try (var jar = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream("big.jar")))) {
            for (int i = 0; i < size; i++) {
                jar.putNextEntry(new ZipEntry("folder/entry" + i));
                jar.write(("content " + i).getBytes());
            }
        }
        long sum = 0;
        try (var loader = new URLClassLoader(new URL[] {Path.of("big.jar").toUri().toURL()}, null)) {
            for (int i = 0; i < size; i += 10) sum += loader.getResourceAsStream("folder/entry" + i).readAllBytes().length;
        }
        return sum;
    }

    @Breadth.Size(2_000)
    static long serialization(int size) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            for (int i = 0; i < size; i++) out.writeObject(new ArrayList<>(List.of(i, "item" + i, new Date(i))));
        }
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        long sum = 0;
        for (int i = 0; i < size; i++) sum += in.readObject().hashCode();
        return sum;
    }

    @Breadth.Size(5_000)
    static long scanner(int size) {
        long sum = 0;
        for (Scanner scanner = new Scanner("12 345 -6\n".repeat(size)); scanner.hasNextInt();) sum += scanner.nextInt();
        return sum;
    }
}
