// Bytes and bits: compresses text by finding repeats in a hash chain, and expands it again.
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;

public class Packing {
    static final int ROUNDS = 110, WINDOW = 1 << 15, SHORTEST = 4, LONGEST = 130;

    static int hash(byte[] data, int at) {
        return (data[at] << 24 ^ data[at + 1] << 16 ^ data[at + 2] << 8 ^ data[at + 3]) * 0x9E3779B1 >>> 18;
    }

    static byte[] pack(byte[] data) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int[] newest = new int[1 << 14], earlier = new int[data.length];
        Arrays.fill(newest, -1);
        for (int at = 0; at < data.length; ) {
            int best = 0, distance = 0;
            if (at + SHORTEST <= data.length) {
                int bucket = hash(data, at);
                for (int from = newest[bucket], tries = 0; from >= 0 && at - from < WINDOW && tries < 16; from = earlier[from], tries++) {
                    int length = 0;
                    while (length < LONGEST && at + length < data.length && data[from + length] == data[at + length]) length++;
                    if (length > best) {
                        best = length;
                        distance = at - from;
                    }
                }
                earlier[at] = newest[bucket];
                newest[bucket] = at;
            }
            if (best < SHORTEST) {
                out.write(data[at++]);
            } else {
                out.write(0x80 | best - SHORTEST);
                out.write(distance >> 8);
                out.write(distance);
                at += best;
            }
        }
        return out.toByteArray();
    }

    static byte[] unpack(byte[] packed, int size) {
        byte[] data = new byte[size];
        for (int in = 0, at = 0; at < size; ) {
            byte code = packed[in++];
            if (code >= 0) {
                data[at++] = code;
                continue;
            }
            int distance = (packed[in++] & 0xff) << 8 | packed[in++] & 0xff;
            for (int end = at + (code & 0x7f) + SHORTEST; at < end; at++) data[at] = data[at - distance];
        }
        return data;
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        Random random = new Random(8);
        StringBuilder text = new StringBuilder();
        while (text.length() < 600_000) text.append(Integer.toString(random.nextInt(1 + random.nextInt(3000)) * 7919, 36)).append(' ');
        byte[] data = text.toString().getBytes();
        long sizes = 0;
        for (int round = 0; round < rounds; round++) {
            data[round * 97 % data.length] = '#';
            byte[] packed = pack(data);
            sizes = sizes * 31 + packed.length + (Arrays.equals(unpack(packed, data.length), data) ? 0 : -1);
        }
        System.out.println(sizes);
    }
}
