package Ada.Strings.Maps with Pure is
   type Character_Set is private with Preelaborable_Initialization;
   Null_Set : constant Character_Set;
   type Character_Range is record
      Low, High : Character;
   end record;
   type Character_Ranges is array (Positive range <>) of Character_Range;
   subtype Character_Sequence is String;

   function To_Set (Ranges : Character_Ranges) return Character_Set;
   function To_Set (Span : Character_Range) return Character_Set;
   function To_Set (Sequence : Character_Sequence) return Character_Set;
   function To_Set (Singleton : Character) return Character_Set;
   function To_Ranges (Set : Character_Set) return Character_Ranges;
   function To_Sequence (Set : Character_Set) return Character_Sequence;
   function "=" (Left, Right : Character_Set) return Boolean;
   function "not" (Right : Character_Set) return Character_Set;
   function "and" (Left, Right : Character_Set) return Character_Set;
   function "or" (Left, Right : Character_Set) return Character_Set;
   function "xor" (Left, Right : Character_Set) return Character_Set;
   function "-" (Left, Right : Character_Set) return Character_Set;
   function Is_In (Element : Character; Set : Character_Set) return Boolean;
   function Is_Subset (Elements, Set : Character_Set) return Boolean;
   function "<=" (Left, Right : Character_Set) return Boolean renames Is_Subset;

   type Character_Mapping is private with Preelaborable_Initialization;
   Identity : constant Character_Mapping;
   type Character_Mapping_Function is access function (From : Character) return Character;
   function Value (Map : Character_Mapping; Element : Character) return Character;
   function To_Mapping (From, To : Character_Sequence) return Character_Mapping;
   function To_Domain (Map : Character_Mapping) return Character_Sequence;
   function To_Range (Map : Character_Mapping) return Character_Sequence;
private
   type Character_Set is null record;
   Null_Set : constant Character_Set := (null record);
   type Character_Mapping is null record;
   Identity : constant Character_Mapping := (null record);
end Ada.Strings.Maps;
