import java.io.IOException;
import java.io.InputStream;

/** Loads one class through two loaders, and lets go of one. Run with -Xlog:class+loader,class+unload -XX:LogOnly=app. */
public class Delegation {
    public static class Guest {}

    /** Defines Guest by itself, against the custom of asking the parent first. */
    static class Selfish extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals("Delegation$Guest")) return super.loadClass(name, resolve);
            try (InputStream file = getResourceAsStream(name + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static class Polite extends ClassLoader {}

    static void compare(ClassLoader loader) throws ClassNotFoundException {
        Class<?> guest = Class.forName("Delegation$Guest", false, loader);
        System.out.println(loader.getClass().getSimpleName() + " gives the same class: " + (guest == Guest.class));
    }

    public static void main(String[] args) throws ClassNotFoundException {
        compare(new Polite());
        compare(new Selfish());
        System.gc();
    }
}
