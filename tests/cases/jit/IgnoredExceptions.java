// flags: -XX:-OmitStackTraceInFastThrow

/** Checks that fail often, with handlers that ignore the exception and handlers that only seem to. */
public class IgnoredExceptions {
    static final Object LOCK = new Object();
    static int finallyRuns;

    static int element(int[] values, int index) { return values[index]; }

    static synchronized int quotient(int dividend, int divisor) { return dividend / divisor; }

    static int ignored(int[] values, int index) {
        try {
            return element(values, index) + quotient(12, index);
        } catch (IndexOutOfBoundsException e) {
            return -1;
        } catch (NullPointerException | ArithmeticException e) {
            return Thread.holdsLock(IgnoredExceptions.class) ? -100 : -2;
        }
    }

    static int typed(Object[] holder, Object value) {
        try {
            holder[0] = value;
            return ((Comparable<?>) value).hashCode() + ((String) value).length();
        } catch (ArrayStoreException e) {
            return 1;
        } catch (RuntimeException e) {
            return 2;
        }
    }

    static int readLater(int[] values, int index) {
        try {
            return values[index];
        } catch (RuntimeException e) {
            return index % 2 == 0 ? 7 : e.getMessage().hashCode() + e.getStackTrace()[0].getLineNumber();
        }
    }

    static int readInHandler(int[] values, int index) {
        try {
            return values[index];
        } catch (RuntimeException e) {
            try {
                return 9 / (index - 4);
            } catch (ArithmeticException inner) {
                return e.toString().hashCode();
            }
        }
    }

    static int passedOn(int[] values, int index) {
        try {
            try {
                synchronized (LOCK) {
                    return values[index];
                }
            } catch (ArithmeticException e) {
                return -3;
            } finally {
                finallyRuns++;
            }
        } catch (Throwable e) {
            return Thread.holdsLock(LOCK) ? -100 : -4;
        }
    }

    public static void main(String[] arguments) {
        int[] values = {3, 1, 4};
        Object[] samples = {"text", 5, LOCK, null};
        long sum = 0;
        for (int round = 0; round < 30_000; round++) {
            int index = round % 7 - 1;
            sum = sum * 31 + ignored(round % 11 == 0 ? null : values, index);
            sum += typed(round % 3 == 0 ? new String[1] : new Object[1], samples[round % 4]);
            sum += readLater(values, index) + readInHandler(values, index) + passedOn(values, index);
            if (round % 5000 == 4999) System.out.println(sum + " " + finallyRuns);
        }
    }
}
