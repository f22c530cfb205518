function Ada.Exceptions.Is_Null_Occurrence (X : Exception_Occurrence) return Boolean with Preelaborate;
