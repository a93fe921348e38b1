// Before class-file version 53, any method of a class may write its final fields. Those fields are no constants.
public class LateFinalStores extends HotCode {
    public static void main(String[] args) throws Exception {
        for (int version : new int[] {49, 52, 53}) {
            hot("static, version " + version, shape(version).field(STATIC | FINAL, "n:I").method(STATIC, "f(I)I", 2, 1,
                "getstatic S.n:I iload_0 iadd putstatic S.n:I getstatic S.n:I ireturn"));
        }
        hot("static with a constant value", shape(52).field(STATIC | FINAL, "n:I", "ConstantValue 7")
            .method(STATIC, "set(I)V", 1, 1, "iload_0 putstatic S.n:I return")
            .method(STATIC, "f(I)I", 2, 1, "getstatic S.n:I iload_0 invokestatic S.set(I)V ireturn"));
    }
}
