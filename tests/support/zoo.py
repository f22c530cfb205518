"""A small project that covers the constructs that the binding graph and the index support."""

import os

import adalyze

ZOO = {
    "animals.ads": """
        package Animals is
           type Animal is abstract tagged null record;
           procedure Speak (Self : Animal) is null;
           type Pet is interface;
           procedure Feed (Self : in out Pet) is abstract;

           type Dog is new Animal with record
              Meals : Natural := 0;
           end record;
           overriding procedure Speak (Self : Dog);
           procedure Feed (Self : in out Dog);
           subtype Hound is Dog;

           type Cat is new Animal with private;
           overriding procedure Speak (Self : Cat) is null;

           Count : Integer := 0;
           Hungry : exception;
        private
           type Cat is new Animal with null record;
        end Animals;
    """,
    "animals.adb": """
        package body Animals is
           overriding procedure Speak (Self : Dog) is
           begin
              if Self.Meals = 0 then
                 raise Hungry;
              end if;
           end Speak;

           procedure Feed (Self : in out Dog) is separate;
        end Animals;
    """,
    "animals-feed.adb": """
        separate (Animals)
        procedure Feed (Self : in out Dog) is
        begin
           Self.Meals := Self.Meals + 1;
           Count := Count + 1;
        end Feed;
    """,
    "animals-young.ads": """
        package Animals.Young is
           type Puppy is new Dog and Pet with null record;
           overriding procedure Speak (Self : Puppy) is null;
           Total : Integer renames Count;
        end Animals.Young;
    """,
    "repeat.ads": """
        generic
           with procedure Action is <>;
        procedure Repeat;
    """,
    "repeat.adb": """
        procedure Repeat is
        begin
           Action;
        end Repeat;
    """,
    "keeper.adb": """
        with Animals.Young; use Animals;
        with Repeat;
        procedure Keeper (Any : Animal'Class; Some_Dog : Dog'Class; Fed : in out Pet'Class) is
           procedure Action is null;
           procedure Twice is new Repeat;
           procedure Bark (Who : Dog) renames Speak;
           Later : constant access procedure := Action'Access;
           Rex : Hound;
        begin
           Any.Speak;
           Speak (Some_Dog);
           Fed.Feed;
           Bark (Who => Rex);
           Twice;
           Later.all;
           Young.Total := 1;
        exception
           when Hungry => null;
        end Keeper;
    """,
}


def resolve_identifiers(unit):
    """Return the `p_xref` of each identifier in `unit`, and the process ID. Worker processes import this job."""
    defining_names = [name.p_xref() for name in unit.root.findall(adalyze.Identifier)]
    return [repr(name) for name in defining_names], os.getpid()
