// A public class of another module is usable only if its package is exported to a module that reads it (JVMS 5.4.4).
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

public class ModuleAccess extends ClassFiles {
    static ModuleLayer.Controller define(Space space, ModuleDescriptor... descriptors) {
        Set<ModuleReference> all = List.of(descriptors).stream().map(descriptor -> new ModuleReference(descriptor, null) {
            @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
        }).collect(Collectors.toSet());
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return all.stream().filter(m -> m.descriptor().name().equals(name)).findAny(); }
            public Set<ModuleReference> findAll() { return all; }
        };
        Set<String> roots = all.stream().map(m -> m.descriptor().name()).collect(Collectors.toSet());
        Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), roots);
        return ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> space);
    }

    static int users;

    /** Each use is by a new class, since a reference that has failed stays failed. */
    static void use(Space space, String fromPackage, String target) {
        String name = fromPackage + "/User" + users++;
        Class<?> user = space.define(null, cls(name).method(STATIC, "<clinit>()V", 1, 0, "ldc class:" + target + " pop return").bytes());
        report(fromPackage + " uses " + target, () -> Class.forName(user.getName(), true, space) != null);
    }

    static void report(String label, Check check) {
        Object result;
        try {
            result = check.get();
        } catch (Throwable thrown) {
            result = thrown.toString().replaceAll("@(0x)?\\p{XDigit}{4,}", "@");
        }
        System.out.println(label + ": " + result);
    }

    public static void main(String[] args) throws Exception {
        Space space = new Space(cls("a/all/C").ctor(), cls("a/some/C"), cls("a/none/C"), cls("loose/C"), cls("o/C"));
        ModuleLayer.Controller control = define(space,
            ModuleDescriptor.newModule("a").version("1.2").exports("a.all").exports("a.some", Set.of("friend")).packages(Set.of("a.none")).build(),
            ModuleDescriptor.newModule("friend").requires("a").requires("o").packages(Set.of("friend")).build(),
            ModuleDescriptor.newModule("stranger").packages(Set.of("stranger")).build(),
            ModuleDescriptor.newOpenModule("o").packages(Set.of("o")).build());
        List<String> targets = List.of("a/all/C", "a/some/C", "[La/none/C;", "o/C", "loose/C");
        for (String from : List.of("friend", "stranger", "loose")) for (String target : targets) use(space, from, target);

        Module a = control.layer().findModule("a").get(), stranger = control.layer().findModule("stranger").get();
        control.addReads(stranger, a).addReads(stranger, space.getUnnamedModule()).addExports(a, "a.none", stranger);
        for (String target : targets) use(space, "stranger", target);

        report("cast", () -> (String) space.loadClass("a.all.C").getConstructor().newInstance());
        report("same module again", () -> define(space, ModuleDescriptor.newModule("a").build()));
        report("package of another module", () -> define(space, ModuleDescriptor.newModule("b").packages(Set.of("a.all")).build()));
        report("package already in use", () -> define(space, ModuleDescriptor.newModule("c").packages(Set.of("loose")).build()));
    }
}
