package m;

public class Main {
    public static void main(String[] args) {
        System.out.println("in " + Main.class.getModule());
    }
}
