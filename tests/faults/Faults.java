import java.io.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.*;

/** Asks the system for what it will refuse. The argument names the method to run. */
public class Faults {
    interface Action { void run() throws Exception; }

    static void attempt(Action action) {
        try {
            action.run();
            System.err.println("no failure");
        } catch (Exception | Error e) {
            System.err.println(e);
        }
    }

    static void output() {
        for (int i = 0; i < 10_000; i++) System.out.println("line " + i);
        System.gc();
        System.err.println("lost: " + System.out.checkError());
        attempt(() -> new FileOutputStream(FileDescriptor.out).write(1));
    }

    static void heap() { System.err.println(Runtime.getRuntime().maxMemory() >> 20); }

    /** Fills the heap, and then prints the most memory that the process has held, in MB. */
    static void hoard() throws IOException {
        attempt(() -> {
            var kept = new java.util.LinkedList<byte[]>();
            while (true) kept.add(new byte[1000]);
        });
        String status = java.nio.file.Files.readString(java.nio.file.Path.of("/proc/self/status"));
        System.err.println(Long.parseLong(status.replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1")) >> 10);
    }

    static void digests() throws Exception {
        for (String name : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512"}) {
            System.err.println(HexFormat.of().formatHex(MessageDigest.getInstance(name).digest("abc".getBytes())));
        }
        for (Checksum checksum : new Checksum[] {new CRC32(), new Adler32(), new CRC32C()}) {
            checksum.update("123456789".getBytes());
            System.err.println(Long.toHexString(checksum.getValue()));
        }
    }

    static void threads() {
        attempt(() -> {
            while (true) {
                Thread thread = new Thread(null, () -> { while (true) LockSupport.park(); }, "idle", 1 << 28);
                thread.setDaemon(true);
                thread.start();
            }
        });
    }

    static void mappings() {
        attempt(() -> {
            FileChannel channel = new RandomAccessFile("sparse", "rw").getChannel();
            var kept = new java.util.ArrayList<ByteBuffer>();
            while (true) kept.add(channel.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 30));
        });
    }

    static int sum(ByteBuffer buffer, int length) {
        int sum = 0;
        for (int i = 0; i < length; i++) sum += buffer.get(i);
        return sum;
    }

    /** The error may come a little after the access, as on `java`. */
    static void touch(Action access) {
        attempt(() -> {
            access.run();
            Thread.currentThread().getStackTrace();
        });
    }

    static void truncation() throws IOException {
        int size = 1 << 20;
        RandomAccessFile file = new RandomAccessFile("mapped", "rw");
        ByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, size);
        for (int i = 0; i < 20_000; i++) sum(buffer, 50);
        file.setLength(0);
        touch(() -> buffer.getLong(4092));
        touch(() -> buffer.getLong(4092));
        touch(() -> buffer.putInt(0, 1));
        touch(() -> buffer.get(0, new byte[size]));
        touch(() -> System.out.println(sum(buffer, size)));
        file.write(42);
        System.err.println(buffer.get(0));
    }

    public static void main(String[] arguments) throws Exception {
        Faults.class.getDeclaredMethod(arguments[0]).invoke(null);
    }
}
