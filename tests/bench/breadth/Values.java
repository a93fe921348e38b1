import java.lang.ref.*;
import java.math.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;

/** Numbers, digests, arrays and small objects. */
class Values {
    record Point(int x, int y, String label) {}

    static final byte[] BLOCK = new byte[16384];

    static { new Random(1).nextBytes(BLOCK); }

    @Breadth.Size(300_000)
    static long boxing(int size) {
        Deque<Double> window = new ArrayDeque<>();
        Long sum = 0L;
        for (int i = 0; i < size; i++) {
            window.add(i * 0.5);
            if (window.size() > 100) sum += window.remove().longValue();
        }
        return sum;
    }

    @Breadth.Size(10_000)
    static long bigDecimals(int size) {
        BigDecimal sum = BigDecimal.ZERO;
        for (int i = 1; i <= size; i++) sum = sum.add(BigDecimal.ONE.divide(BigDecimal.valueOf(i), MathContext.DECIMAL128));
        return sum.hashCode();
    }

    @Breadth.Size(10)
    static long bigIntegerText(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += new BigInteger(BigInteger.valueOf(7).pow(9000 + i).toString()).bitCount();
        return sum;
    }

    static long digest(String algorithm, int blocks) throws Exception {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        for (int i = 0; i < blocks; i++) digest.update(BLOCK);
        return Arrays.hashCode(digest.digest());
    }

    @Breadth.Size(100) static long md5(int size) throws Exception { return digest("MD5", size); }
    @Breadth.Size(100) static long sha1(int size) throws Exception { return digest("SHA-1", size); }
    @Breadth.Size(100) static long sha256(int size) throws Exception { return digest("SHA-256", size); }
    @Breadth.Size(100) static long sha512(int size) throws Exception { return digest("SHA-512", size); }

    @Breadth.Size(100)
    static long aes(int size) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(BLOCK, 0, 16, "AES"), new IvParameterSpec(BLOCK, 16, 16));
        long sum = 0;
        for (int i = 0; i < size; i++) sum += cipher.update(BLOCK)[0];
        return sum;
    }

    @Breadth.Size(300)
    static long checksums(int size) {
        long sum = 0;
        for (Checksum checksum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            for (int i = 0; i < size; i++) checksum.update(BLOCK);
            sum += checksum.getValue();
        }
        return sum;
    }

    @Breadth.Size(50_000)
    static long recordKeys(int size) {
        Map<Point, Integer> visits = new HashMap<>();
        for (int i = 0; i < size; i++) visits.merge(new Point(i % 101, i % 97, "p"), 1, Integer::sum);
        return visits.size();
    }

    @Breadth.Size(30_000)
    static long identityMaps(int size) {
        Map<Object, Integer> numbers = new IdentityHashMap<>();
        for (int i = 0; i < size; i++) numbers.put(new Object(), i);
        return numbers.size();
    }

    @Breadth.Size(30_000)
    static long weakReferences(int size) {
        Map<Object, Integer> cache = new WeakHashMap<>();
        long sum = 0;
        for (int i = 0; i < size; i++) sum += cache.computeIfAbsent(new int[8], key -> ((int[]) key).length);
        return sum;
    }

    @Breadth.Size(30_000)
    static long smallMatrices(int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) sum += Arrays.deepHashCode(new int[2 + i % 3][4]);
        return sum;
    }

    @Breadth.Size(100_000)
    static long arrayCopies(int size) {
        String[] names = Text.WORDS;
        long sum = 0;
        for (int i = 0; i < size; i++) {
            names = new ArrayList<>(Arrays.asList(names.clone())).toArray(new String[0]);
            sum += names.length + Thread.State.values().length;
        }
        return sum;
    }

    @Breadth.Size(50_000)
    static long transcendentals(int size) {
        double sum = 0;
        for (int i = 1; i <= size; i++) sum += Math.sin(i) + Math.atan2(i, 3) + Math.cbrt(i) + Math.pow(i, 0.3) + i % 2.5;
        return (long) sum;
    }
}
