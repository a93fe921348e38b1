// flags: -Xbatch -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,ResumedAfterChoice::next

/** A guess that fails must not resume in the frame of an earlier guard, which knows that guard to have failed. */
public class ResumedAfterChoice {
    Object scope, owner;
    boolean isRecursive;

    boolean hasNext() { return scope != null && (isRecursive || scope == owner); }

    int next() {
        if (!hasNext()) throw new IllegalStateException();
        return 1;
    }

    public static void main(String[] arguments) {
        ResumedAfterChoice cursor = new ResumedAfterChoice();
        Object other = new Object();
        cursor.owner = cursor;
        int count = 0;
        for (int round = 0; round < 30_000; round++) {
            cursor.isRecursive = round % 2 == 0 || round > 25_000;
            cursor.scope = round % 7 == 0 ? null : round > 25_000 ? other : cursor;
            if (cursor.hasNext()) count += cursor.next();
        }
        System.out.println(count);
    }
}
