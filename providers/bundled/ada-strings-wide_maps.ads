package Ada.Strings.Wide_Maps with Preelaborate is
   type Wide_Character_Set is private with Preelaborable_Initialization;
   Null_Set : constant Wide_Character_Set;
   type Wide_Character_Range is record
      Low, High : Wide_Character;
   end record;
   type Wide_Character_Ranges is array (Positive range <>) of Wide_Character_Range;
   subtype Wide_Character_Sequence is Wide_String;

   function To_Set (Ranges : Wide_Character_Ranges) return Wide_Character_Set;
   function To_Set (Span : Wide_Character_Range) return Wide_Character_Set;
   function To_Set (Sequence : Wide_Character_Sequence) return Wide_Character_Set;
   function To_Set (Singleton : Wide_Character) return Wide_Character_Set;
   function To_Ranges (Set : Wide_Character_Set) return Wide_Character_Ranges;
   function To_Sequence (Set : Wide_Character_Set) return Wide_Character_Sequence;
   function "=" (Left, Right : Wide_Character_Set) return Boolean;
   function "not" (Right : Wide_Character_Set) return Wide_Character_Set;
   function "and" (Left, Right : Wide_Character_Set) return Wide_Character_Set;
   function "or" (Left, Right : Wide_Character_Set) return Wide_Character_Set;
   function "xor" (Left, Right : Wide_Character_Set) return Wide_Character_Set;
   function "-" (Left, Right : Wide_Character_Set) return Wide_Character_Set;
   function Is_In (Element : Wide_Character; Set : Wide_Character_Set) return Boolean;
   function Is_Subset (Elements, Set : Wide_Character_Set) return Boolean;
   function "<=" (Left, Right : Wide_Character_Set) return Boolean renames Is_Subset;

   type Wide_Character_Mapping is private with Preelaborable_Initialization;
   Identity : constant Wide_Character_Mapping;
   type Wide_Character_Mapping_Function is access function (From : Wide_Character) return Wide_Character;
   function Value (Map : Wide_Character_Mapping; Element : Wide_Character) return Wide_Character;
   function To_Mapping (From, To : Wide_Character_Sequence) return Wide_Character_Mapping;
   function To_Domain (Map : Wide_Character_Mapping) return Wide_Character_Sequence;
   function To_Range (Map : Wide_Character_Mapping) return Wide_Character_Sequence;
private
   type Wide_Character_Set is null record;
   Null_Set : constant Wide_Character_Set := (null record);
   type Wide_Character_Mapping is null record;
   Identity : constant Wide_Character_Mapping := (null record);
end Ada.Strings.Wide_Maps;
