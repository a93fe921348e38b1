// Objects at run time: a game is serialised and read back, checked against its annotations, and played through a proxy.
import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.*;

public class SavedGame {
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    @interface Range {
        int least() default 0;

        int most();
    }

    enum Item { LAMP, ROPE, KEY }

    interface Player {
        int hurt(int points);
    }

    static class Hero implements Player, Serializable {
        String name;
        @Range(most = 100) int health = 100;
        @Range(least = 1, most = 9) int level;
        Set<Item> bag = EnumSet.noneOf(Item.class);
        List<Hero> friends = new ArrayList<>();

        @Override
        public int hurt(int points) {
            return health -= points;
        }
    }

    public static void main(String[] args) throws Exception {
        List<Hero> party = new ArrayList<>();
        for (int number = 0; number < 12; number++) {
            Hero hero = new Hero();
            hero.name = "hero" + number;
            hero.level = number;
            hero.bag.add(Item.values()[number % 3]);
            hero.friends.addAll(party);
            party.add(hero);
            Player watched = (Player) Proxy.newProxyInstance(Player.class.getClassLoader(), new Class<?>[] {Player.class},
                    (self, method, arguments) -> method.invoke(hero, arguments));
            watched.hurt(number * 11);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(file)) {
            out.writeObject(party);
        }
        for (Object saved : (List<?>) new ObjectInputStream(new ByteArrayInputStream(file.toByteArray())).readObject()) {
            Hero hero = (Hero) saved;
            System.out.println(hero.name + " has " + hero.bag + " and " + hero.friends.size() + " friends");
            for (Field field : Hero.class.getDeclaredFields()) {
                Range range = field.getAnnotation(Range.class);
                if (range != null && (field.getInt(hero) < range.least() || field.getInt(hero) > range.most())) {
                    System.out.println("  " + field.getName() + " is out of range: " + field.get(hero));
                }
            }
        }
    }
}
