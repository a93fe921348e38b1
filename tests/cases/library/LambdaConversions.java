// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// Lambdas over random mixes of types, most of which javac would never emit: each converts, or fails, as the library
// says. They come from files, through a URLClassLoader, so that they take the same path as a program's own.
import static jdk.internal.org.objectweb.asm.Opcodes.*;
import java.lang.invoke.*;
import java.lang.reflect.InvocationTargetException;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

public class LambdaConversions {
    static final List<Class<?>> TYPES = List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class,
            float.class, double.class, Object.class, Integer.class, Character.class, Byte.class, Long.class, Boolean.class,
            Number.class, String.class, Comparable.class, int[].class, void.class);
    static final List<Object> SAMPLES = List.of(300, 'c', (byte) -2, 1L << 33, true, "s", 2.5, new int[0]);
    static final Random RANDOM = new Random(1);
    static final Handle METAFACTORY = new Handle(H_INVOKESTATIC, "java/lang/invoke/LambdaMetafactory", "metafactory",
            MethodType.methodType(CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class,
                    MethodType.class, MethodHandle.class, MethodType.class).descriptorString(), false);

    public static Object sample(Class<?> type) {
        List<Object> fitting = SAMPLES.stream().filter(type::isInstance).toList();
        return RANDOM.nextInt(9) == 0 ? null : fitting.get(RANDOM.nextInt(fitting.size()));
    }

    public static void show(Object value) {
        System.out.print(value == null ? " null" : value instanceof int[] ? " array" : " " + value.getClass().getSimpleName() + value);
    }

    static void push(MethodVisitor code, Type type) {
        switch (type.getSort()) {
            case Type.VOID -> {}
            case Type.LONG -> code.visitLdcInsn(1L << 41);
            case Type.FLOAT -> code.visitLdcInsn(1.5f);
            case Type.DOUBLE -> code.visitLdcInsn(2.5);
            case Type.OBJECT, Type.ARRAY -> {
                code.visitLdcInsn(type);
                code.visitMethodInsn(INVOKESTATIC, "LambdaConversions", "sample", "(Ljava/lang/Class;)Ljava/lang/Object;", false);
                code.visitTypeInsn(CHECKCAST, type.getInternalName());
            }
            default -> code.visitLdcInsn(type.getSort() == Type.BOOLEAN ? 1 : 65);
        }
    }

    static void print(MethodVisitor code, Type type) {
        if (type.getSort() == Type.VOID) return;
        if (type.getSort() < Type.ARRAY) {
            String widened = type.getSort() < Type.INT ? "I" : type.getDescriptor();
            code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "valueOf", "(" + widened + ")Ljava/lang/String;", false);
        }
        code.visitMethodInsn(INVOKESTATIC, "LambdaConversions", "show", "(Ljava/lang/Object;)V", false);
    }

    // An interface with the method `apply`, and a static `run` that implements it by `target` and calls it.
    static byte[] generate(String name, Type erased, Type checked, Type target) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V15, ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT, name, null, "java/lang/Object", null);
        writer.visitMethod(ACC_PUBLIC | ACC_ABSTRACT, "apply", erased.getDescriptor(), null, null);

        MethodVisitor code = writer.visitMethod(ACC_PRIVATE | ACC_STATIC, "target", target.getDescriptor(), null, null);
        code.visitVarInsn(target.getArgumentTypes()[0].getOpcode(ILOAD), 0);
        print(code, target.getArgumentTypes()[0]);
        push(code, target.getReturnType());
        code.visitInsn(target.getReturnType().getOpcode(IRETURN));
        code.visitMaxs(0, 0);

        code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
        code.visitInvokeDynamicInsn("apply", "()L" + name + ";", METAFACTORY, erased,
                new Handle(H_INVOKESTATIC, name, "target", target.getDescriptor(), true), checked);
        push(code, erased.getArgumentTypes()[0]);
        code.visitMethodInsn(INVOKEINTERFACE, name, "apply", erased.getDescriptor(), true);
        print(code, erased.getReturnType());
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    static Class<?> anyType(boolean asParameter) {
        return TYPES.get(RANDOM.nextInt(TYPES.size() - (asParameter ? 1 : 0)));
    }

    static Type methodWith(Class<?> type, boolean asParameter) {
        return asParameter ? Type.getMethodType(Type.VOID_TYPE, Type.getType(type)) : Type.getMethodType(Type.getType(type), Type.INT_TYPE);
    }

    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of("generated"));
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        for (int i = 0; i < 1500; i++) {
            boolean asParameter = i % 2 == 0;
            Class<?> checked = anyType(asParameter), target = anyType(asParameter);
            Class<?> erased = !checked.isPrimitive() && RANDOM.nextBoolean() ? Object.class
                    : RANDOM.nextInt(4) == 0 ? anyType(asParameter) : checked;
            String name = "Case" + i;
            Files.write(folder.resolve(name + ".class"), generate(name, methodWith(erased, asParameter),
                    methodWith(checked, asParameter), methodWith(target, asParameter)));
            System.out.print(List.of(asParameter, erased, checked, target));
            try {
                loader.loadClass(name).getMethod("run").invoke(null);
                System.out.println();
            } catch (InvocationTargetException e) {
                System.out.println(" " + e.getCause() + " / " + e.getCause().getCause());
            }
        }
    }
}
