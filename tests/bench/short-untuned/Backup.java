// Archives and digests: packs some notes into a zip in memory, unpacks them, and checks that nothing has changed.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.*;

public class Backup {
    static String digest(String algorithm, byte[] content) throws Exception {
        return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(content));
    }

    public static void main(String[] args) throws Exception {
        Map<String, byte[]> notes = new LinkedHashMap<>();
        for (int week = 1; week <= 12; week++) {
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < 40 * week; line++) text.append("week ").append(week).append(", item ").append(line * line % 97).append('\n');
            notes.put("notes/week" + week + ".txt", text.toString().getBytes(StandardCharsets.UTF_8));
        }
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (Map.Entry<String, byte[]> note : notes.entrySet()) {
                zip.putNextEntry(new ZipEntry(note.getKey()));
                zip.write(note.getValue());
            }
        }
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive.toByteArray()))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                byte[] content = zip.readAllBytes();
                boolean isIntact = digest("SHA-256", content).equals(digest("SHA-256", notes.get(entry.getName())));
                System.out.println(entry.getName() + " " + Long.toHexString(entry.getCrc()) + " " + digest("MD5", content) + " " + isIntact);
            }
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(notes.get("notes/week1.txt"));
        }
        byte[] unpacked = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
        System.out.println(UUID.nameUUIDFromBytes(unpacked) + " " + digest("SHA-1", unpacked));
    }
}
