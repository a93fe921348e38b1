package p;

public class Pk {
    public static void main(String[] args) {
        System.out.println("packaged");
    }
}
