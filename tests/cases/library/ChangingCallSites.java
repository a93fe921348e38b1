// A call site's new target takes effect at once, also in a compiled loop that is running.
import static java.lang.invoke.MethodType.methodType;
import java.lang.invoke.*;

public class ChangingCallSites {
    static final MutableCallSite MUTABLE = new MutableCallSite(number(1));
    static final VolatileCallSite VOLATILE = new VolatileCallSite(number(0));
    static final SwitchPoint SWITCH = new SwitchPoint();
    static final MethodHandle CALL_MUTABLE = MUTABLE.dynamicInvoker();
    static final MethodHandle CALL_VOLATILE = VOLATILE.dynamicInvoker();
    static final MethodHandle GUARDED = SWITCH.guardWithTest(number(10), number(20));

    interface Named { default String name() { return "default"; } int size(); }
    abstract static class Base implements Named {}
    static class Plain extends Base { public int size() { return 1; } }
    static class Own extends Base { public int size() { return 2; } public String name() { return "own"; } }

    static final MethodHandle NAME, SIZE;
    static {
        try {
            NAME = MethodHandles.lookup().findVirtual(Base.class, "name", methodType(String.class));
            SIZE = MethodHandles.lookup().findVirtual(Base.class, "size", methodType(int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static MethodHandle number(int value) {
        return MethodHandles.constant(int.class, value);
    }

    public static void main(String[] args) throws Throwable {
        long sum = 0;
        for (int i = 1; i <= 1_200_000; i++) {
            sum += (int) CALL_MUTABLE.invokeExact() + (int) GUARDED.invokeExact();
            if (i % 300_000 == 0) MUTABLE.setTarget(number(i / 1000));
            if (i == 1_000_000) SwitchPoint.invalidateAll(new SwitchPoint[] {SWITCH});
        }
        System.out.println(sum);

        Thread changer = new Thread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
            VOLATILE.setTarget(number(7));
        });
        changer.start();
        int seen;
        do seen = (int) CALL_VOLATILE.invokeExact(); while (seen == 0);
        System.out.println(seen);

        // Methods that a class inherits from an interface.
        Base[] receivers = {new Plain(), new Own()};
        sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += ((String) NAME.invokeExact(receivers[i & 1])).length() * (int) SIZE.invokeExact(receivers[i & 1]);
        }
        System.out.println(sum + " " + MethodHandles.lookup().revealDirect(NAME));
    }
}
