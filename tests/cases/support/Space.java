import java.util.HashMap;
import java.util.Map;

/** Asks its parent first, then defines the classes that it was given. */
class Space extends ClassLoader {
    final Map<String, byte[]> files = new HashMap<>();
    Space(Cf... classes) { this(Space.class.getClassLoader(), classes); }
    Space(ClassLoader parent, Cf... classes) { super(parent); add(classes); }
    void add(Cf... classes) { for (Cf c : classes) files.put(c.name.replace('/', '.'), c.bytes()); }
    Class<?> define(String name, byte[] b) { return defineClass(name, b, 0, b.length); }
    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!files.containsKey(name)) throw new ClassNotFoundException(name);
        return define(name, files.get(name));
    }
}
