import java.nio.ByteBuffer;

/** Loops that branch on what they do not change, with each kind of way out and of use after it. */
public class UnswitchedLoops {
    static abstract class Source { abstract int next(int index); }

    static final class Stored extends Source {
        final int[] values = new int[64];
        int next(int index) { return values[index] += index; }
    }

    static final class Counted extends Source {
        int count;
        int next(int index) { return count += index; }
    }

    // ir before unswitch-loops: Load in loop
    // ir after unswitch-loops: no Load in loop
    static int chosen(Counted first, Counted second, boolean takesFirst, int turns) {
        int sum = 0;
        for (int i = 0; i < turns; i++) {
            if (takesFirst) first.count += i;
            else second.count -= i;
            sum = sum * 3 + i;
        }
        return sum;
    }

    static int returning(Source source, int turns, int wanted) {
        int last = 0;
        for (int i = 0; i < turns; i++) {
            last = source.next(i);
            if ((last & 1023) == wanted) return -i;
        }
        return last;
    }

    static long nested(Source[] sources, int turns, boolean doubles) {
        long sum = 0;
        Object newest = null;
        for (Source source : sources) {
            for (int i = 0; i < turns; i++) {
                sum += source.next(i);
                if (doubles) sum *= 2;
                newest = sources[i & 1];
            }
            sum += newest instanceof Stored stored ? stored.values[3] : 1;
        }
        return sum;
    }

    static long buffered(ByteBuffer buffer, int seed) {
        long sum = 0;
        for (buffer.clear(); buffer.hasRemaining();) buffer.putShort((short) seed++);
        for (buffer.flip(); buffer.hasRemaining();) sum = sum * 5 + buffer.getInt();
        return sum + buffer.position();
    }

    public static void main(String[] arguments) {
        Counted first = new Counted(), second = new Counted();
        Source[] sources = {new Stored(), new Counted()};
        ByteBuffer[] buffers = {ByteBuffer.allocate(200), ByteBuffer.allocateDirect(200), ByteBuffer.allocate(202)};
        long sum = 0;
        for (int round = 0; round < 12_000; round++) {
            boolean isLate = round > 11_000;
            int turns = isLate ? round % 70 : 40 + round % 20;
            try {
                sum = sum * 31 + chosen(first, isLate && round % 5 == 0 ? null : second, round % 2 == 0, turns);
                sum += returning(sources[round % 2], turns, round % 1024) + nested(sources, turns, round % 3 == 0);
                sum += buffered(buffers[round % (isLate ? 3 : 2)], round);
            } catch (RuntimeException e) {
                sum += e.getClass().getName().length() + buffers[2].position();
            }
            if (round % 2000 == 1999) System.out.println(sum + " " + first.count + " " + second.count);
        }
    }
}
