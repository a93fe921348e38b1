// URLClassLoader over jars and a folder that this case writes: search order, Class-Path, resources, sealing, services and close().
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.jar.*;

public class JarLoading extends ClassFiles {
    static Cf valued(String name, int value) { return cls(name).returns(PUBLIC | STATIC, "get", value); }

    static URL jar(String file, String manifest, Map<String, String> texts, Cf... classes) throws IOException {
        Manifest m = new Manifest(new ByteArrayInputStream(("Manifest-Version: 1.0\n" + manifest).getBytes("UTF-8")));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(Path.of(file)), m)) {
            for (Cf c : classes) {
                out.putNextEntry(new JarEntry(c.name + ".class"));
                out.write(c.bytes());
            }
            for (Map.Entry<String, String> e : new TreeMap<>(texts).entrySet()) {
                out.putNextEntry(new JarEntry(e.getKey()));
                out.write(e.getValue().getBytes("UTF-8"));
            }
        }
        return Path.of(file).toUri().toURL();
    }

    static String read(InputStream in) throws IOException {
        try (in) { return new String(in.readAllBytes(), "UTF-8"); }
    }

    public static void main(String[] args) throws Exception {
        String service = "java/util/function/IntSupplier";
        URL first = jar("first.jar", "Class-Path: extra.jar\nImplementation-Version: 4.2\n\nName: shut/\nSealed: true\n",
            Map.of("note.txt", "one", "p/Junk.class", "not a class file", "META-INF/services/" + service.replace('/', '.'), "p.Provider\n"),
            valued("p/A", 1), valued("shut/In", 2), valued("p/Late", 3), cls("p/Provider", "~Object", service).ctor().returns(PUBLIC, "getAsInt", 44),
            cls("p/Sum").method(PUBLIC | STATIC, "get()I", 2, 0, "invokestatic q/Extra.get()I invokestatic r/Loose.get()I iadd ireturn"));
        jar("extra.jar", "", Map.of(), valued("q/Extra", 100));
        URL second = jar("second.jar", "", Map.of("note.txt", "two"), valued("p/A", 9), valued("shut/Out", 8));
        Files.write(Files.createDirectories(Path.of("folder/r")).resolve("Loose.class"), valued("r/Loose", 20).bytes());
        Files.writeString(Path.of("broken.jar"), "not a zip file");
        URL[] path = {Path.of("absent.jar").toUri().toURL(), Path.of("broken.jar").toUri().toURL(), first, second, Path.of("folder").toUri().toURL()};

        URLClassLoader loader = new URLClassLoader(path);
        show("first jar wins", () -> call(loader, "p.A", "get"));
        show("Class-Path and folder", () -> call(loader, "p.Sum", "get"));
        show("code source", () -> loader.loadClass("p.A").getProtectionDomain().getCodeSource().getLocation().equals(first));
        show("package version", () -> loader.loadClass("p.A").getPackage().getImplementationVersion());
        show("malformed entry", () -> loader.loadClass("p.Junk"));
        show("missing class", () -> loader.loadClass("p.None"));
        show("sealed package", () -> loader.loadClass("shut.In").getPackage().isSealed());
        show("sealed package, other jar", () -> loader.loadClass("shut.Out"));
        show("resource", () -> read(loader.getResourceAsStream("note.txt")));
        show("all resources of one name", () -> Collections.list(loader.getResources("note.txt")).size());
        show("service", () -> ((IntSupplier) ServiceLoader.load(IntSupplier.class, loader).findFirst().get()).getAsInt());
        loader.close();
        show("loaded class after close", () -> call(loader, "p.A", "get"));
        show("new class after close", () -> call(loader, "p.Late", "get"));
        show("other order", () -> call(new URLClassLoader(new URL[] {second, first}), "p.A", "get"));
    }
}
