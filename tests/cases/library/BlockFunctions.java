import java.nio.*;
import java.nio.charset.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

/** Digests, AES, checksums, encoders and byte swaps at odd offsets and lengths. */
public class BlockFunctions {
    public static void main(String[] arguments) throws Exception {
        byte[] data = new byte[700];
        new Random(5).nextBytes(data);
        HexFormat hex = HexFormat.of();
        for (String name : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/224 SHA-512/256".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int length : new int[] {0, 55, 64, 111, 128, 693}) {
                digest.update(data, 7, length);
                MessageDigest copy = (MessageDigest) digest.clone();
                System.out.println(name + " " + hex.formatHex(digest.digest()) + " " + hex.formatHex(copy.digest(data)));
            }
        }
        for (int keyLength : new int[] {16, 24, 32}) {
            for (String mode : List.of("CBC/PKCS5Padding", "CTR/NoPadding", "GCM/NoPadding")) {
                Cipher cipher = Cipher.getInstance("AES/" + mode);
                var key = new SecretKeySpec(data, 1, keyLength, "AES");
                var vector = mode.startsWith("GCM") ? new GCMParameterSpec(128, data, 50, 12) : new IvParameterSpec(data, 50, 16);
                cipher.init(Cipher.ENCRYPT_MODE, key, vector);
                byte[] secret = cipher.doFinal(data, 3, 77);
                cipher.init(Cipher.DECRYPT_MODE, key, vector);
                System.out.println(mode + " " + hex.formatHex(secret) + " " + hex.formatHex(cipher.doFinal(secret)));
            }
        }
        ByteBuffer direct = ByteBuffer.allocateDirect(data.length).put(data);
        byte[] largest = new byte[300_001];
        Arrays.fill(largest, (byte) -1);
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            for (int length = 0; length < 70; length++) {
                checksum.update(data, length, length);
                checksum.update(direct.slice(3, 40 + 3 * length).position(length));
                System.out.println(checksum.getValue());
            }
            checksum.update(largest);
            System.out.println(checksum.getValue());
        }
        for (Charset charset : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII, StandardCharsets.UTF_8)) {
            int digest = 0;
            for (int place = 0; place < 40; place++) {
                for (char odd : "\u007f\u0080\u00ff\u0100\u8041".toCharArray()) {
                    String text = "abcdefghij".repeat(4).substring(0, place) + odd + "klmnopqrstuvw";
                    digest = 31 * digest + Arrays.hashCode(text.getBytes(charset));
                    digest += charset.encode(CharBuffer.wrap(text.toCharArray()).position(place % 3)).hashCode();
                }
            }
            System.out.println(charset + " " + digest);
        }
        short[] shorts = new short[21];
        int[] ints = new int[21];
        long[] longs = new long[21];
        direct.position(1).asShortBuffer().get(shorts);
        direct.position(2).asIntBuffer().get(ints);
        direct.position(3).asLongBuffer().get(longs);
        System.out.println(Arrays.deepToString(new Object[] {shorts, ints, longs}));
        System.out.println(CRC32C.class.getDeclaredMethod("updateBytes", int.class, byte[].class, int.class, int.class));
    }
}
