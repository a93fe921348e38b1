// flags: -Djava.security.manager=allow
// Access-control contexts and the security manager, also once the frames involved are compiled.
import java.lang.invoke.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.Callable;

@SuppressWarnings("removal")
public class AccessControl {
    static final Permission READ = new PropertyPermission("user.home", "read");
    static final AccessControlContext NOTHING =
            new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, new Permissions())});

    static boolean mayRead() {
        try {
            AccessController.checkPermission(READ);
            return true;
        } catch (AccessControlException e) {
            return false;
        }
    }

    static boolean within(AccessControlContext context, PrivilegedAction<Boolean> action) {
        return AccessController.doPrivileged(action, context);
    }

    static boolean inNewThread() {
        boolean[] result = new boolean[1];
        Thread thread = new Thread(() -> result[0] = mayRead());
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        return result[0];
    }

    static class Manager extends SecurityManager {
        List<String> callers() {
            return Arrays.stream(getClassContext()).map(c -> c.isHidden() ? "hidden" : c.getName()).toList();
        }

        @Override public void checkExit(int status) {
            throw new SecurityException("no exit " + status);
        }
    }

    public static void main(String[] args) throws Throwable {
        System.out.println("default policy " + mayRead());
        Policy.setPolicy(new Policy() {
            @Override public boolean implies(ProtectionDomain domain, Permission permission) {
                return true;
            }
        });
        System.out.println("open policy " + mayRead());
        System.out.println("restricted " + within(NOTHING, AccessControl::mayRead));
        System.out.println("regained " + within(NOTHING, () -> within(null, AccessControl::mayRead)));
        System.out.println("inherited " + inNewThread() + " " + within(NOTHING, AccessControl::inNewThread));
        for (Permission limit : List.of(READ, new RuntimePermission("other"))) {
            PrivilegedAction<Boolean> read = AccessControl::mayRead;
            System.out.println("limited " + within(NOTHING, () -> AccessController.doPrivileged(read, null, limit)));
        }

        int allowed = 0;
        for (int i = 0; i < 30_000; i++) {
            if (within(i % 3 == 0 ? NOTHING : null, AccessControl::mayRead)) allowed++;
        }
        System.out.println("allowed " + allowed);

        Manager manager = new Manager();
        System.setSecurityManager(manager);
        Callable<Object> lambda = () -> manager.callers();
        System.out.println(lambda.call());
        System.out.println(Manager.class.getDeclaredMethod("callers").invoke(manager));
        System.out.println(MethodHandles.lookup().bind(manager, "callers", MethodType.methodType(List.class)).invoke());
        try {
            System.exit(3);
        } catch (SecurityException e) {
            System.out.println(e.getMessage());
        }
        try {
            within(NOTHING, () -> System.getProperty("user.home") != null);
        } catch (AccessControlException e) {
            System.out.println(e.getMessage());
        }
    }
}
